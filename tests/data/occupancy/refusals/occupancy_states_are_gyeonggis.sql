-- At one stop number a Gyeonggi bus arrives (1) and then departs (2). A GTFS-Realtime one is in
-- transit (2) and then stopped (1). The last day is enough to tell, and spares sorting every poll.
with last_day as (
    select max(observed_at) - interval '1' day as starts_at from {{ ref('stg_occupancy__polls') }}
    where {{ cutline.setting('feed') }} is null and state in (1, 2)
),

changes as (
    select
        state,
        state != lag(state) over journey
        and named_stop_seq = lag(named_stop_seq) over journey as is_change
    from {{ ref('stg_occupancy__polls') }}
    where state in (1, 2) and observed_at > (select last_day.starts_at from last_day)
    window journey as (partition by route_id, vehicle_id order by observed_utc)
),

counts as (
    select
        count(*) filter (where state = 1) as n_backwards,
        count(*) filter (where state = 2) as n_forwards
    from changes
    where is_change
)

select
    concat(
        'polls: state looks like GTFS-Realtime current_status. At one stop_seq it goes from ',
        '2 to 1, which in Gyeonggi codes is a departure before the arrival. ',
        'Set "feed: gtfs_realtime", or "feed: gyeonggi" to read the codes as they are.'
    ) as message
from counts
where n_backwards >= 3 and n_backwards > 4 * n_forwards
