{{ config(materialized='ephemeral') }}

-- Packing the polls twice costs less than storing them once.
with packed as (
    select
        *,
        cutline_as_bytes(integers) as polls
    from {{ ref('int_occupancy__polls_packed') }}
),

blocks as (
    select
        {{ cutline.share_out() }} journeys.route_number,
        {{ cutline.pack([
            'journey_number', 'vehicle_number', 'trip_number', 'packed.is_visit',
            'packed.clock_offset_us', 'base_us', 'base_stop_seq', 'base_seats', 'polls'
        ]) }} as pieces
    from packed
    inner join {{ ref('int_occupancy__journeys_numbered') }} as journeys
        on {{ cutline.same_keys(
            ['route_id', 'vehicle_id', 'trip_id', 'is_visit', 'clock_offset_us'],
            'packed', 'journeys'
        ) }}
    -- By the number alone, DuckDB would run every later step on one thread.
    group by journeys.route_id, journeys.route_number
),

stops as (
    select
        route_number,
        {{ cutline.pack(['stop_seq', 'stop_number']) }} as stops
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
    blocks.pieces,
    stops.stops,
    rules.rules
from blocks
inner join stops on blocks.route_number = stops.route_number
cross join rules
