{{ config(materialized='ephemeral') }}

with moves as (
    select
        route_number,
        stop_seq,
        step,
        n_candidates,
        outcome,
        is_long_gap,
        starts_full,
        ends_full,
        sum(n_pairs) as n_pairs
    from {{ ref('int_occupancy__pairs_counted') }}
    group by all
),

evidence as (
    select * from moves
    where outcome in ('point', 'interval')
),

turnarounds as (
    select
        route_number,
        stop_seq
    from {{ ref('int_occupancy__stops_numbered') }}
    where is_turnaround
)

select
    'all_evidence' as slice,
    'Point and interval pairs' as description,
    *
from evidence
union all
select
    'long_gap' as slice,
    'Evidence whose gap exceeds point_gap_s' as description,
    *
from evidence
where is_long_gap
union all
select
    'candidates_' || {{ cutline.text('n_candidates') }} as slice,
    'Evidence with ' || {{ cutline.text('n_candidates') }}
    || case when n_candidates = 1 then ' candidate stop' else ' candidate stops' end as description,
    *
from evidence
union all
select
    'near_turnaround' as slice,
    'Evidence that passes a turnaround or a stop next to one' as description,
    *
from evidence
semi join turnarounds
    on
        evidence.route_number = turnarounds.route_number
        and turnarounds.stop_seq between evidence.stop_seq - evidence.step and evidence.stop_seq + 1
union all
select
    'too_many_stops' as slice,
    'Pairs left out for spanning more than max_step stops' as description,
    *
from moves
where outcome = 'too_many_stops'
union all
select
    'seats_unknown' as slice,
    'Pairs left out because the later poll has no seat count' as description,
    *
from moves
where outcome = 'seats_unknown'
