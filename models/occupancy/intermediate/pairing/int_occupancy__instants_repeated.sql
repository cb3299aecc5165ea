-- Grouping by instant to find repeats would make a group of every poll. So each poll sets the bit
-- of its tick, and only a period of 64 ticks with fewer bits than polls can hold a repeat.
with crowded as (
    select
        route_id,
        vehicle_id,
        {{ cutline.tick_period('observed_utc') }} as period
    from {{ ref('stg_occupancy__polls') }}
    where left_out is null
    group by all
    having bit_count(bit_or({{ cutline.bit(cutline.tick('observed_utc') ~ ' & 63') }})) < count(*)
),

-- Counting alone is three times as fast as comparing readings.
repeated as (
    select
        polls.route_id,
        polls.vehicle_id,
        polls.observed_utc
    from {{ ref('stg_occupancy__polls') }} as polls
    semi join crowded
        on
            polls.route_id = crowded.route_id
            and polls.vehicle_id = crowded.vehicle_id
            and {{ cutline.tick_period('polls.observed_utc') }} = crowded.period
    where polls.left_out is null
    group by all
    having count(*) > 1
),

readings as (
    select
        route_id,
        vehicle_id,
        observed_utc,
        polls.stop_seq,
        polls.seats,
        min(polls.named_stop_seq) as named_stop_seq,
        min(polls.observed_at) as observed_at,
        min(polls.trip_id) as trip_id,
        bool_or(polls.is_visit) as is_visit,
        count(*) as n_polls
    from {{ ref('stg_occupancy__polls') }} as polls
    inner join repeated using (route_id, vehicle_id, observed_utc)
    where polls.left_out is null
    group by route_id, vehicle_id, observed_utc, polls.stop_seq, polls.state, polls.seats
)

select
    route_id,
    vehicle_id,
    observed_utc,
    {% for column in ['observed_at', 'trip_id', 'named_stop_seq', 'stop_seq', 'seats'] -%}
        min({{ column }}) as {{ column }},
    {% endfor -%}
    bool_or(is_visit) as is_visit,
    cast(sum(n_polls) as bigint) as n_polls,
    count(*) as n_readings
from readings
group by route_id, vehicle_id, observed_utc
