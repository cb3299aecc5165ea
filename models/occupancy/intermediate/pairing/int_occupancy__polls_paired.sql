{{ config(materialized='view') }}

with repeated as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
),

kept as (
    select
        route_id,
        vehicle_id,
        observed_at,
        stop_seq,
        seats
    from {{ ref('stg_occupancy__polls') }}
    anti join repeated using (route_id, vehicle_id, observed_at)
    where is_state_known
    union all
    select
        route_id,
        vehicle_id,
        observed_at,
        stop_seq,
        seats
    from repeated
    where n_readings = 1
),

paired as (
    select
        vehicles.route_number,
        vehicles.vehicle_number,
        kept.observed_at,
        kept.stop_seq,
        kept.seats,
        lag(kept.observed_at) over journey as previous_at,
        lag(kept.seats) over journey as previous_seats,
        kept.stop_seq - lag(kept.stop_seq) over journey as step
    from kept
    inner join {{ ref('int_occupancy__vehicles_numbered') }} as vehicles
        using (route_id, vehicle_id)
    window journey as (partition by vehicles.vehicle_number order by kept.observed_at)
)

select
    *,
    {{ cutline.minute_of_day('observed_at') }} as minute_of_day,
    {{ cutline.seconds_between('previous_at', 'observed_at') }} as gap_s,
    cast(previous_at as date) != cast(observed_at as date) as is_new_day,
    step < 0 or gap_s > {{ cutline.setting('run_gap_s') }} as is_new_run,
    gap_s < {{ cutline.setting('min_s_per_stop') }} * (step - 1) as is_too_fast,
    gap_s > {{ cutline.setting('point_gap_s') }} as is_long_gap,
    previous_seats = 0 as starts_full,
    seats = 0 as ends_full
from paired
