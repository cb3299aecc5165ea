-- Numbers stand for the ids that seldom change from poll to poll.
with journeys as (
    select distinct
        route_id,
        vehicle_id,
        trip_id,
        is_visit,
        {{ cutline.clock_offset_us('observed_at', 'observed_utc') }} as clock_offset_us
    from {{ ref('stg_occupancy__polls') }}
    where left_out is null
)

select
    *,
    cast(dense_rank() over (order by route_id) as int) as route_number,
    cast(dense_rank() over (order by route_id, vehicle_id) as int) as vehicle_number,
    case
        when trip_id is null then 0
        else cast(dense_rank() over (order by route_id, vehicle_id, trip_id nulls last) as int)
    end as trip_number,
    cast(
        row_number() over (
            order by route_id, vehicle_id, trip_id nulls last, clock_offset_us, is_visit
        ) as int
    ) as journey_number
from journeys
