-- Grouping by instant to find repeats would make a group of every poll. So each poll sets the bit
-- of its tick, and only a period of 64 ticks with fewer bits than polls can hold a repeat.
with crowded as (
    select
        route_id,
        vehicle_id,
        {{ cutline.tick_period('observed_at') }} as period
    from {{ ref('stg_occupancy__polls') }}
    where is_state_known
    group by all
    having bit_count(bit_or({{ cutline.bit(cutline.tick('observed_at') ~ ' & 63') }})) < count(*)
),

-- Counting alone is three times as fast as comparing readings.
repeated as (
    select
        polls.route_id,
        polls.vehicle_id,
        polls.observed_at
    from {{ ref('stg_occupancy__polls') }} as polls
    semi join crowded
        on
            polls.route_id = crowded.route_id
            and polls.vehicle_id = crowded.vehicle_id
            and {{ cutline.tick_period('polls.observed_at') }} = crowded.period
    where polls.is_state_known
    group by all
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
