with judged as (
    select * from {{ ref('int_occupancy__targets_calibrated') }}
    where is_judged
),

other_leads as (
    select
        targets.lead_s,
        targets.date_number,
        {{ cutline.band_number('targets.minute_of_day') }} as band_number,
        targets.is_full,
        {{ cutline.stepped_score('targets.timetable_log_odds') }} as timetable,
        {{ cutline.stepped_score('targets.live_log_odds') }} as live
    from {{ ref('int_occupancy__targets_weighed') }} as targets
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on targets.date_number = dates.date_number
    where dates.is_judged and targets.lead_s != {{ cutline.setting('forecast_lead_s') }}
)

{% for model in cutline.reading_models() %}
    select
        is_label,
        {{ cutline.setting('forecast_lead_s') }} as lead_s,
        '{{ model }}' as model,
        route_number,
        band_number,
        date_number,
        {{ model }} as score,
        is_full as is_positive,
        count(*) as weight
    from judged
    {% if model not in cutline.forecast_models() %}where not is_label{% endif %}
    group by is_label, route_number, band_number, date_number, {{ model }}, is_full
    union all
{% endfor %}
-- The other leads are judged over the whole network alone, so they take no route.
{% for model in ['timetable', 'live'] %}
    {{ 'union all' if not loop.first }}
    select
        false as is_label,
        lead_s,
        '{{ model }}' as model,
        cast(null as int) as route_number,
        band_number,
        date_number,
        {{ model }} as score,
        is_full as is_positive,
        count(*) as weight
    from other_leads
    group by lead_s, band_number, date_number, {{ model }}, is_full
{% endfor %}
