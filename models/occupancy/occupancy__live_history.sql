select
    stops.route_id,
    {{ cutline.day_type('places.is_weekend') }} as day_type,
    stops.stop_seq,
    places.minute_of_day,
    places.stop_number,
    places.near_rate,
    places.stop_rate,
    places.wide_rate,
    places.near_seats,
    places.stop_seats,
    places.day_seats,
    places.most_seats
from {{ ref('int_occupancy__targets_termed') }} as places
inner join {{ ref('int_occupancy__stops_numbered') }} as stops
    on places.route_number = stops.route_number and places.stop_number = stops.stop_number
inner join {{ ref('int_occupancy__day_types_read') }} as day_types
    on places.route_number = day_types.route_number and places.is_weekend = day_types.is_weekend
where places.is_tomorrow
