{{ config(materialized='view') }}

{% set poll = [
    'route_id', 'vehicle_id', 'trip_id', 'observed_at', 'observed_utc', 'named_stop_seq',
    'stop_seq', 'seats', 'is_visit'
] | join(', ') %}

with repeated as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
),

kept as (
    select {{ poll }} from {{ ref('stg_occupancy__polls') }}
    anti join repeated using (route_id, vehicle_id, observed_utc)
    where left_out is null
    union all
    select {{ poll }} from repeated
    where n_readings = 1
),

placed as (
    select
        vehicles.route_number,
        vehicles.vehicle_number,
        kept.trip_id,
        kept.observed_at,
        kept.observed_utc,
        kept.seats,
        kept.is_visit,
        stops.first_stop_number,
        {{ cutline.service_date('kept.observed_at') }} as service_date,
        stops.stop_number - (kept.named_stop_seq - kept.stop_seq) as stop_number
    from kept
    inner join {{ ref('int_occupancy__vehicles_numbered') }} as vehicles
        on kept.route_id = vehicles.route_id and kept.vehicle_id = vehicles.vehicle_id
    left join {{ ref('int_occupancy__stops_numbered') }} as stops
        on vehicles.route_number = stops.route_number and kept.named_stop_seq = stops.stop_seq
),

paired as (
    select
        *,
        {{ cutline.seconds_between('lag(observed_utc) over journey', 'observed_utc') }} as gap_s,
        lag(seats) over journey as previous_seats,
        stop_number - lag(stop_number) over journey as moved,
        service_date != lag(service_date) over journey as is_other_day,
        coalesce(trip_id != lag(trip_id) over journey, false) as is_other_trip
    from placed
    window journey as (partition by vehicle_number order by observed_utc)
),

runs as (
    select
        *,
        gap_s > {{ cutline.setting('run_gap_s') }} as is_silence,
        coalesce(
            is_other_day
            or is_other_trip
            or moved < 0
            or gap_s > {{ cutline.setting('run_gap_s') }},
            true
        ) as starts_run
    from paired
)

-- A stop visit is an exact departure, so it counts as a prompt step of one, whatever came before.
select
    route_number,
    vehicle_number,
    observed_at,
    observed_utc,
    service_date,
    stop_number,
    seats,
    starts_run,
    {{ cutline.minute_of_day('observed_at') }} as minute_of_day,
    case when is_visit then 1 else moved end as step,
    not is_visit and is_other_day as is_new_day,
    not is_visit and starts_run as is_new_run,
    not is_visit and is_silence as is_after_silence,
    -- A bus that begins its next trip goes most of the way back.
    not is_visit and not is_other_trip and -moved between 1 and stop_number - first_stop_number
        as is_step_back,
    not is_visit and gap_s < {{ cutline.setting('min_s_per_stop') }} * (moved - 1) as is_too_fast,
    not is_visit and gap_s > {{ cutline.setting('point_gap_s') }} as is_long_gap,
    case when not is_visit or (moved = 1 and not starts_run) then previous_seats = 0 end
        as starts_full,
    seats = 0 as ends_full
from runs
