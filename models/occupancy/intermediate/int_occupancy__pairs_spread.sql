{{ config(materialized='view') }}

with alike_pairs as (
    select * from {{ ref('int_occupancy__pairs_counted') }}
),

passed as (
    select
        *,
        stop_seq - {{ cutline.unpack(cutline.integers_below('step')) }} as passed_stop_seq
    from alike_pairs
)

select
    passed.route_id,
    passed.service_date,
    passed.time_band,
    passed.stop_seq as last_stop_seq,
    passed.step,
    passed.is_point,
    passed.passed_stop_seq as stop_seq,
    passed.n_pairs,
    passed.n_full,
    {{ cutline.ratio('1', 'passed.n_candidates') }} as weight
from passed
left join {{ ref('stg_occupancy__stops') }} as stops
    on passed.route_id = stops.route_id and passed.passed_stop_seq = stops.stop_seq
where coalesce(stops.is_boarding, true)
