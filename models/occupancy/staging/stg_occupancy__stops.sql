with listed as (
    select
        route_id,
        stop_seq,
        stop_id,
        stop_name,
        -- Gyeonggi marks toll gates and the like as "passed through" or "no stop" in their names.
        coalesce(is_boarding, not (stop_name like '%(경유)%' or stop_name like '%(미정차)%'), true)
            as is_boarding,
        coalesce(is_turnaround, false) as is_turnaround
    from {{ cutline.input('stops') }}
),

scheduled as (
    select
        stops.pattern_id as route_id,
        stops.stop_seq,
        stops.stop_id,
        stops.stop_name,
        -- Nobody boards where the trip ends.
        bool_or(stops.has_pickup)
        and stops.stop_seq < max(stops.stop_seq) over (partition by stops.pattern_id)
            as is_boarding,
        false as is_turnaround
    from {{ cutline.input('gtfs_stops') }} as stops
    semi join {{ ref('stg_occupancy__sightings_placed') }} as placed
        on stops.pattern_id = placed.route_id
    anti join listed on stops.pattern_id = listed.route_id
    group by stops.pattern_id, stops.stop_seq, stops.stop_id, stops.stop_name
)

select * from listed
union all
select * from scheduled
