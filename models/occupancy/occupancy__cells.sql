select
    stops.route_id,
    stops.stop_seq,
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
inner join {{ ref('int_occupancy__stops_numbered') }} as stops
    on cells.route_number = stops.route_number and cells.stop_number = stops.stop_number
where dates.is_tomorrow and cells.point_count + cells.interval_weight > 0
