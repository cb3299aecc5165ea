{{ config(materialized='view') }}

-- A dbt model of polls lands as `polls` whatever its feed.
{%- set is_gtfs = "coalesce(" ~ cutline.setting('feed') ~ " = 'gtfs_realtime', false)" %}
with polls as (
    select
        route_id,
        vehicle_id,
        trip_id,
        observed_at,
        observed_at_utc as observed_utc,
        stop_seq as named_stop_seq,
        state,
        seats,
        false as is_visit,
        case
            when not ({{ is_gtfs }} or coalesce(state between 0 and 2, not has_state))
                then 'unknown_state'
        end as left_out,
        -- A bus that has arrived (state 1) has not left that stop yet.
        not {{ is_gtfs }} and coalesce(state != 1, true) as has_left
    from {{ cutline.input('polls') }}
    union all
    select
        route_id,
        vehicle_id,
        trip_id,
        observed_at,
        observed_utc,
        named_stop_seq,
        cast(null as integer) as state,
        seats,
        is_visit,
        left_out,
        -- GTFS-Realtime names the stop being approached or stood at, under every current_status.
        is_visit as has_left
    from {{ ref('stg_occupancy__sightings_placed') }}
)

select
    route_id,
    vehicle_id,
    trip_id,
    observed_at,
    observed_utc,
    named_stop_seq,
    case when has_left then named_stop_seq else named_stop_seq - 1 end as stop_seq,
    has_left,
    state,
    seats,
    is_visit,
    left_out
from polls
