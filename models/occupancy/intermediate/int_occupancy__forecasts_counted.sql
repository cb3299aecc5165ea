with judged as (
    select labels.*
    from {{ ref('int_occupancy__labels_calibrated') }} as labels
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on labels.date_number = dates.date_number
    where dates.is_judged
)

{% for model in cutline.forecast_models() %}
    {{ 'union all' if not loop.first }}
    select
        '{{ model }}' as model,
        route_id,
        time_band,
        date_number,
        is_cell_seen,
        {{ model }} as score,
        is_full as is_positive,
        count(*) as weight
    from judged
    group by all
{% endfor %}
