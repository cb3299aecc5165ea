with groups_by_date as (
    select
        route_number,
        band_number,
        {{ cutline.band_name('band_number') }} as time_band,
        service_date,
        sum(n_pairs) as n_events,
        sum(n_full) as n_positives
    from {{ ref('int_occupancy__evidence_counted') }}
    where is_point
    group by route_number, band_number, service_date
),

kinds as (
    {{ cutline.values_of(
        ['overall', 'day_type', 'band', 'route', 'route_band'], 'cohort_kind', 'text'
    ) }}
)

select
    counts.*,
    dates.date_number,
    dates.is_judged,
    dates.is_after_freeze,
    kinds.cohort_kind,
    case kinds.cohort_kind
        when 'overall' then '(all)'
        when 'day_type' then {{ cutline.day_type('dates.is_weekend') }}
        when 'band' then 'band=' || counts.time_band
        when 'route' then 'route=' || routes.route_id
        else 'route=' || routes.route_id || ', band=' || counts.time_band
    end as cohort
from groups_by_date as counts
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on counts.service_date = dates.service_date
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on counts.route_number = routes.route_number
cross join kinds
