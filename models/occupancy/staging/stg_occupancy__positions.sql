{{ config(materialized='view') }}

with statuses as (
    select
        listed.*,
        array_contains({{ cutline.setting('full_when') }}, listed.status) as is_full
    from (
        values
        (0, 'EMPTY'),
        (1, 'MANY_SEATS_AVAILABLE'),
        (2, 'FEW_SEATS_AVAILABLE'),
        (3, 'STANDING_ROOM_ONLY'),
        (4, 'CRUSHED_STANDING_ROOM_ONLY'),
        (5, 'FULL'),
        (6, 'NOT_ACCEPTING_PASSENGERS'),
        (7, 'NO_DATA_AVAILABLE'),
        (8, 'NOT_BOARDABLE')
    ) as listed (code, status)
),

-- A load level stands for seats as the number of steps left before full.
levels as (
    select
        code,
        status,
        case
            when is_full then 0
            when code <= 5 then min(case when is_full then code end) over () - code
        end as steps_left
    from statuses
),

-- A collector saves an enum as its name or its number, which pandas turns into 3.0.
spellings as (
    select
        levels.status as spelling,
        levels.*
    from levels
    union all
    select
        concat({{ cutline.text('levels.code') }}, decimals.ending) as spelling,
        levels.*
    from levels
    cross join (values (''), ('.0')) as decimals (ending)
)

select
    route_id,
    {{ cutline.pattern_suffix('direction_id') }} as pattern_suffix,
    trip_id,
    trip_id as scheduled_trip_id,
    coalesce(trip_id, '') as trip_key,
    -- An entity's id comes last, since some feeds only count their entities off.
    coalesce(vehicle_id, vehicle_label, trip_id, entity_id) as vehicle_id,
    coalesce(observed_at, feed_timestamp) as observed_at,
    coalesce(observed_at_utc, feed_timestamp_utc) as observed_utc,
    stop_seq as stop_sequence,
    stop_id,
    coalesce(seats, steps_left) as seats,
    false as is_visit,
    case
        when route_id is null and trip_id is null then 'out_of_service'
        when upper(schedule_relationship) in ('CANCELED', '3', '3.0', 'DELETED', '7', '7.0')
            then 'out_of_service'
        when status in ('NOT_BOARDABLE', 'NOT_ACCEPTING_PASSENGERS') and steps_left is null
            then 'out_of_service'
        when coalesce(vehicle_id, vehicle_label, trip_id, entity_id) is null then 'unknown_trip'
    end as left_out
from {{ cutline.input('vehicle_positions') }}
left join spellings on upper(occupancy_status) = spellings.spelling
