with stops as (
    select * from {{ cutline.input('gtfs_stops') }}
),

patterns as (
    select distinct
        numbering,
        pattern_id
    from stops
),

-- A loop calls twice at a stop, whose id then does not say where the bus is.
single_calls as (
    select
        numbering,
        stop_id,
        min(stop_seq) as stop_seq
    from stops
    group by numbering, stop_id
    having count(*) = 1
),

schedule as (
    select count(*) > 0 as has_schedule from patterns
),

numbered as (
    select
        sightings.*,
        coalesce(trips.numbering, matched.numbering) as numbering,
        strays.trip_key is not null as is_stray
    from {{ ref('stg_occupancy__sightings') }} as sightings
    left join {{ cutline.input('gtfs_trips') }} as trips
        on sightings.scheduled_trip_id = trips.trip_id
    left join {{ ref('stg_occupancy__trips_matched') }} as matched
        on sightings.given_pattern = matched.given_pattern and sightings.trip_key = matched.trip_key
    left join {{ ref('stg_occupancy__strays') }} as strays
        on
            sightings.given_pattern = strays.given_pattern
            and sightings.trip_key = strays.trip_key
            and sightings.stop_sequence = strays.stop_sequence
            and sightings.stop_id = strays.stop_id
),

placed as (
    select
        numbered.*,
        schedule.has_schedule,
        patterns.pattern_id,
        case
            when not schedule.has_schedule then numbered.stop_sequence
            -- The number holds unless the id is that of another stop in the static feed.
            when numbered.scheduled_stop_id is null then stops.stop_seq
            when {{ cutline.is_same_stop('numbered.stop_id', 'stops.stop_id') }} then stops.stop_seq
            else single_calls.stop_seq
        end as named_stop_seq
    from numbered
    cross join schedule
    left join patterns on numbered.numbering = patterns.numbering
    left join stops
        on numbered.numbering = stops.numbering and numbered.stop_sequence = stops.stop_sequence
    left join single_calls
        on
            numbered.numbering = single_calls.numbering
            and numbered.scheduled_stop_id = single_calls.stop_id
)

select
    coalesce(pattern_id, busiest_pattern_id, case when route_id is not null then given_pattern end)
        as route_id,
    vehicle_id,
    trip_id,
    observed_at,
    observed_utc,
    cast(named_stop_seq as integer) as named_stop_seq,
    cast(seats as integer) as seats,
    is_visit,
    case
        when left_out is not null then left_out
        when observed_at is null then 'no_time'
        when stop_sequence is null and (stop_id is null or not has_schedule) then 'no_stop'
        when pattern_id is null and (has_schedule or route_id is null) then 'unknown_trip'
        when named_stop_seq is null then 'unknown_stop'
        when is_stray then 'other_pattern'
    end as left_out
from placed
left join {{ ref('stg_occupancy__busiest_patterns') }} using (given_pattern)
