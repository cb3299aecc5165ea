-- Counting alone is three times as fast as comparing readings, and repeats are usually few.
with repeated as (
    select
        route_id,
        vehicle_id,
        observed_at
    from {{ ref('stg_occupancy__polls') }}
    where is_state_known
    group by route_id, vehicle_id, observed_at
    having count(*) > 1
),

readings as (
    select
        route_id,
        vehicle_id,
        observed_at,
        polls.stop_seq,
        polls.seats,
        count(*) as n_polls
    from {{ ref('stg_occupancy__polls') }} as polls
    inner join repeated using (route_id, vehicle_id, observed_at)
    where polls.is_state_known
    group by route_id, vehicle_id, observed_at, polls.stop_seq, polls.state, polls.seats
)

select
    route_id,
    vehicle_id,
    observed_at,
    min(stop_seq) as stop_seq,
    min(seats) as seats,
    cast(sum(n_polls) as bigint) as n_polls,
    count(*) as n_readings
from readings
group by route_id, vehicle_id, observed_at
