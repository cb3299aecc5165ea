{% set visit = [
    'date_number', 'is_weekend', 'stop_seq', 'slot', 'seats', 'distance', 'is_wanted'
] %}

-- Each reading counts at the stop where it was taken, so nothing is spread over unseen stops.
with readings as (
    select
        route_id,
        date_number,
        is_weekend,
        stop_seq,
        {{ cutline.live_slot('minute_of_day') }} as slot,
        seats,
        coalesce(upstream_distance, 0) as distance,
        is_label as is_wanted
    from {{ ref('int_occupancy__moves_sighted') }}
),

stops as (
    select
        route_id,
        stop_seq
    from {{ ref('int_occupancy__moves_sighted') }}
    union
    select
        route_id,
        stop_seq - upstream_distance as stop_seq
    from {{ ref('int_occupancy__moves_sighted') }}
    where upstream_distance is not null
),

slots as (
    select distinct
        route_id,
        {{ cutline.live_slot('minute_of_day') }} as slot
    from {{ ref('int_occupancy__moves_sighted') }}
),

day_types as (
    {{ cutline.values_of([false, true], 'is_weekend', 'boolean') }}
),

visits as (
    select * from readings
    union all
    select
        stops.route_id,
        dates.date_number,
        day_types.is_weekend,
        stops.stop_seq,
        slots.slot,
        -1 as seats,
        0 as distance,
        true as is_wanted
    from stops
    inner join slots on stops.route_id = slots.route_id
    cross join day_types
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
    where dates.is_tomorrow
),

blocks as (
    select
        {{ cutline.share_out() }} route_id,
        {{ cutline.pack(visit) }} as visits
    from visits
    group by route_id
),

smoothed as (
    select
        route_id,
        {{ cutline.unpack('cutline_smooth_history(route_id, visits)') }} as place
    from blocks
)

select
    smoothed.route_id,
    place.*
from smoothed
