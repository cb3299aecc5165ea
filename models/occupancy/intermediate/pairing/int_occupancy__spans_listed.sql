with stops as (
    select * from {{ ref('int_occupancy__stops_numbered') }}
),

-- Each listed stop with the listed stops that a pair ending there could have passed.
passed as (
    select
        ends.route_number,
        ends.stop_seq,
        ends.stop_seq - stops.stop_seq + 1 as step,
        stops.is_boarding
    from stops as ends
    inner join stops
        on
            ends.route_number = stops.route_number
            and ends.stop_seq >= stops.stop_seq
            and ends.stop_seq < stops.stop_seq + {{ cutline.setting('max_step') }}
)

select
    route_number,
    stop_seq,
    step,
    cast(count(case when is_boarding then 1 end) over backwards as int) as n_candidates
from passed
window backwards as (partition by route_number, stop_seq order by step)
-- A span with a stop missing from the list holds fewer stops than its step.
qualify count(*) over backwards = step
