with stops as (
    select * from {{ ref('stg_occupancy__stops') }}
),

-- Each listed stop with the listed stops that a pair ending there could have passed.
passed as (
    select
        ends.route_id,
        ends.stop_seq,
        ends.stop_seq - stops.stop_seq + 1 as step,
        stops.is_boarding
    from stops as ends
    inner join stops
        on
            ends.route_id = stops.route_id
            and ends.stop_seq >= stops.stop_seq
            and ends.stop_seq < stops.stop_seq + {{ cutline.setting_sql('max_step') }}
)

select
    route_id,
    stop_seq,
    step,
    cast(count(case when is_boarding then 1 end) over backwards as int) as n_candidates
from passed
window backwards as (partition by route_id, stop_seq order by step)
-- A span with a stop missing from the list holds fewer stops than its step.
qualify count(*) over backwards = step
