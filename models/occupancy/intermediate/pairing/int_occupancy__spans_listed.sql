with stops as (
    select stops.* from {{ ref('int_occupancy__stops_numbered') }} as stops
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on stops.route_number = routes.route_number
    where routes.has_stop_list and stops.is_known
),

-- Each listed stop with the listed stops that a pair ending there could have passed.
passed as (
    select
        ends.route_number,
        ends.stop_number,
        ends.stop_number - stops.stop_number + 1 as step,
        stops.is_boarding
    from stops as ends
    inner join stops
        on
            ends.route_number = stops.route_number
            and ends.stop_number >= stops.stop_number
            and ends.stop_number < stops.stop_number + {{ cutline.setting('max_step') }}
)

select
    route_number,
    stop_number,
    step,
    cast(count(case when is_boarding then 1 end) over backwards as int) as n_candidates
from passed
window backwards as (partition by route_number, stop_number order by step)
-- A span with a stop missing from the list holds fewer stops than its step.
qualify count(*) over backwards = step
