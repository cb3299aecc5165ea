select
    routes.route_id,
    cells.stop_seq,
    {{ cutline.band_name('cells.band_number') }} as time_band,
    stops.stop_id,
    stops.stop_name,
    cast(cells.point_count as bigint) as point_count,
    cast(cells.point_full as bigint) as point_full,
    cells.interval_weight,
    cells.interval_full_weight,
    cells.interval_weighted as p_full,
    cells.point_only as p_full_point_only
from {{ ref('int_occupancy__cells_forecast') }} as cells
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on cells.service_date = dates.service_date
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on cells.route_number = routes.route_number
left join {{ ref('stg_occupancy__stops') }} as stops
    on routes.route_id = stops.route_id and cells.stop_seq = stops.stop_seq
where dates.is_tomorrow
