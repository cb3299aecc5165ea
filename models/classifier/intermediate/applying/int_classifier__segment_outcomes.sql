{{ config(materialized='view') }}

with handled as (
    select * from {{ ref('int_classifier__events_handled') }}
)

-- An action may have labels in the split as a whole and none in one of its segments.
select
    split_id,
    '(all)' as segment,
    cluster_id,
    n_events,
    arrivals,
    positives,
    negatives,
    unknowns,
    queued_share,
    blocked_share,
    passed_share
from handled
union all
select
    split_id,
    segment,
    cluster_id,
    n_events,
    arrivals,
    positives,
    negatives,
    segment_unknowns as unknowns,
    queued_share,
    blocked_share,
    passed_share
from handled
where segment <> '(all)'
