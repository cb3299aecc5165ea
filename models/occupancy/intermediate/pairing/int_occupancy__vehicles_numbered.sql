-- Numbers stand for the ids from here on: text costs three times as much to sort and to store.
with vehicles as (
    select distinct
        route_id,
        vehicle_id
    from {{ ref('stg_occupancy__polls') }}
    where left_out is null
)

select
    route_id,
    vehicle_id,
    cast(dense_rank() over (order by route_id) as int) as route_number,
    cast(row_number() over (order by route_id, vehicle_id) as int) as vehicle_number
from vehicles
