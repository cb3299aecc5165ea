with tomorrow as (
    select service_date from {{ ref('int_occupancy__dates_numbered') }}
    where is_tomorrow
),

routes as (
    select
        route_number,
        max(route_rate) as route_rate
    from {{ ref('int_occupancy__cells_forecast') }}
    inner join tomorrow using (service_date)
    group by route_number
),

-- Each of tomorrow's slots has the totals of its half hour.
cells as (
    select distinct
        route_number,
        stop_number,
        {{ cutline.half_hour('minute_of_day') }} as half_hour,
        half_hour_labels as n_labels,
        half_hour_fulls as n_full
    from {{ ref('int_occupancy__targets_described') }}
    where not is_label and lead_s is null and half_hour_labels > 0
)

select
    stops.route_id,
    stops.stop_seq,
    30 * cells.half_hour as minute_of_day,
    cast(cells.n_labels as bigint) as n_labels,
    cast(cells.n_full as bigint) as n_full,
    routes.route_rate,
    {{ cutline.cell_risk('cells.n_full', 'cells.n_labels', 'routes.route_rate') }} as cell_risk
from cells
inner join routes on cells.route_number = routes.route_number
inner join {{ ref('int_occupancy__stops_numbered') }} as stops
    on cells.route_number = stops.route_number and cells.stop_number = stops.stop_number
