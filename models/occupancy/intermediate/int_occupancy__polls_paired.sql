{{ config(materialized='view') }}

with repeated as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
),

spans as (
    select * from {{ ref('int_occupancy__spans_listed') }}
),

listed_routes as (
    select distinct route_id from spans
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
        *,
        lag(observed_at) over journey as previous_at,
        lead(observed_at) over journey as next_at,
        lag(seats) over journey as previous_seats,
        stop_seq - lag(stop_seq) over journey as step
    from kept
    window journey as (partition by route_id, vehicle_id order by observed_at)
),

measured as (
    select
        paired.*,
        {{ cutline.seconds_between('paired.previous_at', 'paired.observed_at') }} as gap_s,
        -- Without a stop list, every stop is a boarding stop.
        case when listed_routes.route_id is null then paired.step else spans.n_candidates end
            as n_candidates
    from paired
    left join listed_routes on paired.route_id = listed_routes.route_id
    left join spans
        on
            paired.route_id = spans.route_id
            and paired.stop_seq = spans.stop_seq
            and paired.step = spans.step
)

select
    route_id,
    vehicle_id,
    observed_at,
    stop_seq,
    seats,
    next_at,
    previous_seats,
    step,
    gap_s,
    n_candidates,
    case
        when previous_at is null then null
        when cast(previous_at as date) != cast(observed_at as date) then 'new_day'
        when step < 0 or gap_s > {{ cutline.setting_sql('run_gap_s') }} then 'new_run'
        when step = 0 then 'no_move'
        when gap_s < {{ cutline.setting_sql('min_s_per_stop') }} * (step - 1) then 'impossible'
        when step > {{ cutline.setting_sql('max_step') }} then 'too_many_stops'
        when n_candidates is null then 'unknown_stop'
        when n_candidates = 0 then 'not_boarding'
        when seats is null then 'seats_unknown'
        when step = 1 and gap_s <= {{ cutline.setting_sql('point_gap_s') }} then 'point'
        else 'interval'
    end as outcome
from measured
