with groups_by_date as (
    select
        is_label,
        route_number,
        {{ cutline.band_number('minute_of_day') }} as band_number,
        date_number,
        count(*) as n_events,
        count(case when is_full then 1 end) as n_positives
    from {{ ref('int_occupancy__targets_termed') }}
    where not is_tomorrow and lead_s = {{ cutline.setting('forecast_lead_s') }}
    group by all
),

kinds as (
    {{ cutline.values_of(
        ['overall', 'day_type', 'band', 'route', 'route_band'], 'cohort_kind', 'text'
    ) }}
)

select
    counts.*,
    dates.service_date,
    dates.is_judged,
    dates.is_after_freeze,
    kinds.cohort_kind,
    case kinds.cohort_kind
        when 'overall' then '(all)'
        when 'day_type' then {{ cutline.day_type('dates.is_weekend') }}
        when 'band' then 'band=' || {{ cutline.band_name('band_number') }}
        when 'route' then 'route=' || routes.route_id
        else 'route=' || routes.route_id || ', band=' || {{ cutline.band_name('band_number') }}
    end as cohort
from groups_by_date as counts
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on counts.date_number = dates.date_number
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on counts.route_number = routes.route_number
cross join kinds
