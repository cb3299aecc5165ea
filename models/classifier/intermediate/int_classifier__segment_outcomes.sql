{{ config(materialized='view') }}

with handled as (
    select * from {{ ref('int_classifier__events_handled') }}
)

-- An action may have labels in the split as a whole and none in one of its segments.
{% for segment, unknowns, rows in [("'(all)'", 'unknowns', 'true'), ('segment', 'segment_unknowns', "segment <> '(all)'")] %}
{{ 'union all' if not loop.first }}
select
    split_id,
    {{ segment }} as segment,
    cluster_id,
    n_events,
    arrivals,
    positives,
    negatives,
    {{ unknowns }} as unknowns,
    queued_share,
    blocked_share,
    passed_share
from handled
where {{ rows }}
{% endfor %}
