{{ config(materialized='view') }}

{# These widths are those of kernels/occupancy/packed.py. #}
{% set time_span, count_span = 2 ** 38, 2 ** 11 %}

-- A list costs as much for each field as for each row, so a poll is one integer. That holds the low
-- bits of its time, stop and seats. The high bits seldom change, so they are keys like the ids.
with polls as (
    select
        route_id,
        vehicle_id,
        trip_id,
        is_visit,
        {{ cutline.clock_offset_us('observed_at', 'observed_utc') }} as clock_offset_us,
        {{ cutline.microseconds('observed_utc') }} as utc_us,
        named_stop_seq,
        cast(coalesce(seats, -1) as bigint) + 1 as seats_from_1,
        (coalesce(state, 3) & 3) * 2 + cast(has_left as int) as progress
    from {{ ref('stg_occupancy__polls') }}
    where left_out is null
)

select
    route_id,
    vehicle_id,
    trip_id,
    is_visit,
    clock_offset_us,
    utc_us & {{ -time_span }} as base_us,
    named_stop_seq & {{ -count_span }} as base_stop_seq,
    seats_from_1 & {{ -count_span }} as base_seats,
    array_agg(
        (utc_us & {{ time_span - 1 }}) * {{ count_span * count_span * 8 }}
        + (seats_from_1 & {{ count_span - 1 }}) * {{ count_span * 8 }}
        + ((named_stop_seq & {{ count_span - 1 }}) * 8 + progress)
    ) as integers
from polls
group by
    route_id, vehicle_id, trip_id, is_visit, clock_offset_us, base_us, base_stop_seq, base_seats
