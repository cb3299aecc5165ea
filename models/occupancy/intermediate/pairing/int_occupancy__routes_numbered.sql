select distinct
    route_id,
    route_number,
    route_id in (select stops.route_id from {{ ref('stg_occupancy__stops') }} as stops)
        as has_stop_list
from {{ ref('int_occupancy__vehicles_numbered') }}
