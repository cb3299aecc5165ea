{% set tick = cutline.tick('observed_at') %}

-- Grouping by instant to find repeats would make a group of every poll. So each poll sets the bit
-- of its tick, and only a period of 64 ticks with fewer bits than polls can hold a repeat.
select
    route_id,
    vehicle_id,
    {{ tick }} >> 6 as period
from {{ ref('stg_occupancy__polls') }}
where is_state_known
group by all
having bit_count(bit_or({{ cutline.bit(tick ~ ' & 63') }})) < count(*)
