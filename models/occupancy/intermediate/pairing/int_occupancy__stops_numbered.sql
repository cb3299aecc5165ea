-- A route's real stops get consecutive numbers from its first stop_seq, so a step counts stops.
with filled as (
    select
        *,
        {{ cutline.unpack(cutline.integers_below('n_stops_ended')) }} as stops_back
    from {{ ref('int_occupancy__stops_seen') }}
),

real_stops as (
    select
        route_number,
        route_id,
        cast(stop_seq - stops_back as int) as stop_seq,
        min(stop_seq) over (partition by route_number) as first_stop_number
    from filled
)

select
    real_stops.*,
    listed.stop_id,
    listed.stop_name,
    cast(
        real_stops.first_stop_number - 1
        + row_number()
            over (partition by real_stops.route_number order by real_stops.stop_seq)
        as int
    ) as stop_number,
    listed.stop_seq is not null or not routes.has_stop_list as is_known,
    coalesce(listed.is_boarding, not routes.has_stop_list) as is_boarding,
    coalesce(listed.is_turnaround, false) as is_turnaround
from real_stops
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on real_stops.route_number = routes.route_number
left join {{ ref('stg_occupancy__stops') }} as listed
    on real_stops.route_id = listed.route_id and real_stops.stop_seq = listed.stop_seq
