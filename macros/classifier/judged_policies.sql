{# Each candidate's outcomes and cost on its split, and whether it keeps each limit. #}
{% macro judged_policies(candidates, splits, flagged, daily_flagged, capacity_edges) %}
with queues as ({{ cutline.queue_totals(candidates, daily_flagged, capacity_edges) }}),

outcomes as ({{ cutline.policy_outcomes(candidates, flagged, 'queues') }}),

priced as (
    select
        outcomes.*,
        splits.n_days,
        outcomes.arrived / splits.n_days as reviews_per_day,
        outcomes.overflowed / splits.n_days as overflow_per_day,
        {{ cutline.policy_cost('outcomes.missed', 'outcomes.false_blocks', 'outcomes.reviewed') }} as cost
    from outcomes
    inner join {{ splits }} as splits on outcomes.split_id = splits.split_id
),

judged as (
    select
        *,
        {{ cutline.setting('review_capacity') }} is null
        or {{ cutline.at_most('reviews_per_day', cutline.setting('review_capacity')) }} as keeps_review_capacity,
        max_wait_days <= {{ cutline.setting('max_wait_days') }} as keeps_max_wait_days,
        blocked = 0
        or {{ cutline.at_most(cutline.setting('block_precision_floor'), 'block_precision_lower') }} as keeps_block_precision_floor,
        {{ cutline.at_most(cutline.setting('min_recall'), 'recall') }} as keeps_min_recall
    from priced
)

select
    *,
    {% for setting in cutline.policy_limits() %}{{ ' and ' if not loop.first }}keeps_{{ setting }}{% endfor %} as is_feasible
from judged
{% endmacro %}

{# Each setting that limits a policy, and the column that it limits. #}
{% macro policy_limits() %}
    {{ return({
        'review_capacity': 'reviews_per_day',
        'max_wait_days': 'max_wait_days',
        'block_precision_floor': 'block_precision_lower',
        'min_recall': 'recall',
    }) }}
{% endmacro %}
