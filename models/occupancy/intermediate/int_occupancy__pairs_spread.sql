{{ config(materialized='view') }}

with alike_pairs as (
    select
        route_id,
        service_date,
        time_band,
        stop_seq as last_stop_seq,
        step,
        n_candidates,
        is_point,
        sum(n_pairs) as n_pairs,
        sum(n_full) as n_full
    from {{ ref('int_occupancy__evidence_counted') }}
    group by all
),

passed as (
    select
        *,
        {{ cutline.unpack(cutline.integers_below('step')) }} as stops_back
    from alike_pairs
)

select
    passed.*,
    cast(passed.last_stop_seq - passed.stops_back as int) as stop_seq,
    {{ cutline.ratio('1', 'passed.n_candidates') }} as weight
from passed
left join {{ ref('stg_occupancy__stops') }} as stops
    on
        passed.route_id = stops.route_id
        and passed.last_stop_seq - passed.stops_back = stops.stop_seq
where coalesce(stops.is_boarding, true)
