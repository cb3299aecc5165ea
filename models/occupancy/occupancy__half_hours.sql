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
)

select
    stops.route_id,
    stops.stop_seq,
    30 * cells.half_hour as minute_of_day,
    cast(cells.n_labels as bigint) as n_labels,
    cast(cells.n_full as bigint) as n_full,
    routes.route_rate,
    {{ cutline.cell_risk('cells.n_full', 'cells.n_labels', 'routes.route_rate') }} as cell_risk
from {{ ref('int_occupancy__half_hours_counted') }} as cells
inner join tomorrow on cells.service_date = tomorrow.service_date
inner join routes on cells.route_number = routes.route_number
inner join {{ ref('int_occupancy__stops_numbered') }} as stops
    on cells.route_number = stops.route_number and cells.stop_number = stops.stop_number
where cells.n_labels > 0
