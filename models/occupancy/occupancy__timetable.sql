select
    stops.route_id,
    stops.stop_seq,
    {{ cutline.day_type('places.is_weekend') }} as day_type,
    places.minute_of_day,
    stops.stop_name,
    {{ cutline.sigmoid('places.timetable_log_odds') }} as p_full,
    cast(places.n_readings as bigint) as n_readings
from {{ ref('int_occupancy__targets_weighed') }} as places
inner join {{ ref('int_occupancy__stops_numbered') }} as stops
    on places.route_number = stops.route_number and places.stop_number = stops.stop_number
inner join {{ ref('int_occupancy__day_types_read') }} as day_types
    on places.route_number = day_types.route_number and places.is_weekend = day_types.is_weekend
where places.is_tomorrow
