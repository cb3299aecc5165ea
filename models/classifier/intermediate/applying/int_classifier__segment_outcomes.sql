{{ config(materialized='view') }}

with handled as (
    select * from {{ ref('int_classifier__events_handled') }}
)

-- An action may have labels in the split as a whole and none in one of its segments.
{% for segment, unknowns in [("'(all)'", 'unknowns'), ('segment', 'segment_unknowns')] %}
    select
        run_id,
        {{ segment }} as segment,
        {{ unknowns }} as unknowns,
        cluster_id,
        n_events,
        amount,
        arrivals,
        judged,
        positives,
        negatives,
        stakes,
        is_queued,
        blocked_share,
        passed_share,
        1 - blocked_share - passed_share as reviewed_share
    from handled
    {{ 'union all' if loop.first else "where segment <> '(all)'" }}
{% endfor %}
