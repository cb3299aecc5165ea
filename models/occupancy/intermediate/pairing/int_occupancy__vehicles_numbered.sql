select distinct
    route_id,
    vehicle_id,
    route_number,
    vehicle_number
from {{ ref('int_occupancy__journeys_numbered') }}
