with named as (
    select
        route_id,
        named_stop_seq as stop_seq,
        count(*) as n_polls
    from {{ ref('stg_occupancy__polls') }}
    where left_out is null
    group by route_id, named_stop_seq
),

seen as (
    select
        route_id,
        stop_seq,
        routes.route_number,
        routes.has_stop_list,
        named.n_polls,
        cast(stop_seq as bigint) - lag(stop_seq) over (partition by route_id order by stop_seq)
            as gap
    from named
    full join {{ ref('stg_occupancy__stops') }} using (route_id, stop_seq)
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes using (route_id)
),

-- Without a stop list, a number that no poll names is a stop that they missed, unless the route
-- plainly counts in jumps: few of its numbers are neighbours, and they are round or often seen.
-- Ids in place of positions jump too, but much farther.
numbering as (
    select
        route_number,
        not bool_or(has_stop_list) and not (
            count(*) >= 3
            and 4 * count(case when gap = 1 then 1 end) < count(gap)
            and (
                bool_and(stop_seq % 5 = 0)
                or 2 * count(case when n_polls >= 5 then 1 end) > count(*)
            )
            and sum(gap) < 100000
        ) as counts_by_one
    from seen
    group by route_number
)

select
    seen.route_number,
    seen.route_id,
    seen.stop_seq,
    case when numbering.counts_by_one then coalesce(seen.gap, 1) else 1 end as n_stops_ended
from seen
inner join numbering on seen.route_number = numbering.route_number
