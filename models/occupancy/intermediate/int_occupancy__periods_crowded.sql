-- Grouping by instant to find repeats would make a group of every poll. So each poll sets the bit
-- of its tick, and only a period of 64 ticks with fewer bits than polls can hold a repeat.
select
    route_id,
    vehicle_id,
    {{ cutline.tick_period('observed_at') }} as period
from {{ ref('stg_occupancy__polls') }}
where is_state_known
group by all
having bit_count(bit_or({{ cutline.bit(cutline.tick('observed_at') ~ ' & 63') }})) < count(*)
