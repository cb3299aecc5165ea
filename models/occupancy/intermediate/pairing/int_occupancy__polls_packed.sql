{{ config(materialized='view') }}

-- Packing the polls twice costs less than storing them once.
with placed as (
    select
        polls.route_id,
        journeys.route_number,
        journeys.journey_number,
        {{ cutline.microseconds('polls.observed_utc') }} as utc_us,
        stops.stop_number - (polls.named_stop_seq - polls.stop_seq) as stop_number,
        coalesce(polls.seats, -1) as seats,
        coalesce(polls.state, -1) as state
    from {{ ref('stg_occupancy__polls') }} as polls
    inner join {{ ref('int_occupancy__journeys_numbered') }} as journeys
        on
            {{ cutline.same_keys(
                ['route_id', 'vehicle_id', 'trip_id', 'is_visit'], 'polls', 'journeys'
            ) }}
            and {{ cutline.clock_offset_us('polls.observed_at', 'polls.observed_utc') }}
            = journeys.clock_offset_us
    left join {{ ref('int_occupancy__stops_numbered') }} as stops
        on journeys.route_number = stops.route_number and polls.named_stop_seq = stops.stop_seq
    where polls.left_out is null
),

blocks as (
    select
        {{ cutline.share_out() }} route_number,
        {{ cutline.pack(['journey_number', 'utc_us', 'stop_number', 'seats', 'state']) }} as polls
    from placed
    -- By the number alone, DuckDB would run every later step on one thread.
    group by route_id, route_number
),

journeys as (
    select
        route_number,
        {{ cutline.pack(
            ['journey_number', 'vehicle_number', 'trip_number', 'is_visit', 'clock_offset_us']
        ) }} as journeys
    from {{ ref('int_occupancy__journeys_numbered') }}
    group by route_number
),

ends as (
    select
        route_number,
        min(stop_number) as first_stop,
        max(stop_number) as last_stop
    from {{ ref('int_occupancy__stops_numbered') }}
    group by route_number
),

settings as (
    select
        {{ cutline.setting('point_gap_s') }} as point_gap_s,
        {{ cutline.setting('run_gap_s') }} as run_gap_s,
        {{ cutline.setting('min_s_per_stop') }} as min_s_per_stop,
        cast({{ cutline.setting('service_day_minute') }} as int) as first_minute
),

rules as (
    select
        {{ cutline.pack(['point_gap_s', 'run_gap_s', 'min_s_per_stop', 'first_minute']) }} as rules
    from settings
)

select
    blocks.route_number,
    blocks.polls,
    journeys.journeys,
    ends.first_stop,
    ends.last_stop,
    rules.rules
from blocks
inner join journeys on blocks.route_number = journeys.route_number
inner join ends on blocks.route_number = ends.route_number
cross join rules
