-- A trip that the static GTFS lacks, as after a new release, takes the one pattern of its route
-- that has every stop where it was seen, under the same number.
with seen as (
    select distinct
        route_id,
        given_pattern,
        trip_key,
        stop_sequence,
        stop_id
    from {{ ref('stg_occupancy__sightings') }} as sightings
    anti join {{ cutline.input('gtfs_trips') }} as trips
        on sightings.scheduled_trip_id = trips.trip_id
    where left_out is null and stop_sequence is not null and stop_id is not null
),

counted as (
    select
        *,
        count(*) over (partition by given_pattern, trip_key) as n_seen
    from seen
),

fitting as (
    select
        given_pattern,
        trip_key,
        numbering,
        pattern_id
    from counted
    inner join {{ cutline.input('gtfs_stops') }} as stops using (route_id, stop_sequence)
    where {{ cutline.is_same_stop('counted.stop_id', 'stops.stop_id') }}
    group by given_pattern, trip_key, numbering, pattern_id, n_seen
    having count(*) = n_seen
)

select
    given_pattern,
    trip_key,
    min(numbering) as numbering
from fitting
group by given_pattern, trip_key
having count(distinct pattern_id) = 1
