{% set rates = [
    ('recall', 'caught_positives', 'passed_positives', 'caught_unknowns', 'passed_unknowns'),
    ('block_precision', 'blocked_positives', 'blocked_negatives', 'blocked_unknowns', 'blocked_unknowns'),
] %}

with rates as (
    select * from {{ ref('int_classifier__chosen_rates') }}
),

totals as (
    select
        split_id,
        segment,
        cast(sum(n_events) as bigint) as n_events,
        sum(n_events * arrivals * passed_share) as passed,
        sum(n_events * arrivals * (1 - passed_share - blocked_share)) as reviewed,
        sum(n_events * arrivals * blocked_share) as blocked,
        sum(n_events * arrivals * queued_share) as arrived,
        sum(n_events * positives * (1 - passed_share)) as caught_positives,
        sum(n_events * positives * passed_share) as passed_positives,
        sum(n_events * positives * blocked_share) as blocked_positives,
        sum(n_events * negatives * blocked_share) as blocked_negatives,
        sum(n_events * unknowns * (1 - passed_share)) as caught_unknowns,
        sum(n_events * unknowns * passed_share) as passed_unknowns,
        sum(n_events * unknowns * blocked_share) as blocked_unknowns
    from {{ ref('int_classifier__segment_outcomes') }}
    group by split_id, segment
),

errors as (
    select
        *,
        case when passed_unknowns = 0 then passed_positives end as missed,
        case when blocked_unknowns = 0 then blocked_negatives end as false_blocks
    from totals
)

select
    choices.model,
    choices.split,
    errors.segment,
    choices.review_threshold,
    choices.block_threshold,
    errors.n_events,
    errors.passed,
    errors.reviewed,
    errors.blocked,
    errors.missed,
    errors.false_blocks,
    errors.arrived / splits.n_days as reviews_per_day,
    {%- for rate, hits, misses, possible_hits, possible_misses in rates %}
        {%- set is_known = possible_hits ~ ' + ' ~ possible_misses ~ ' = 0' %}
        case when {{ is_known }} then {{ rate }}_rates.estimate end as {{ rate }},
        case
            when {{ is_known }} then {{ rate }}_rates.ci_lower
            else coalesce({{ cutline.worst_share(hits, misses, possible_misses) }}, 1)
        end as {{ rate }}_lower,
        case
            when {{ is_known }} then {{ rate }}_rates.ci_upper
            else coalesce({{ cutline.best_share(hits, misses, possible_hits) }}, 0)
        end as {{ rate }}_upper,
    {%- endfor %}
    {{ cutline.policy_cost('errors.missed', 'errors.false_blocks', 'errors.reviewed') }} as cost
from errors
inner join {{ ref('int_classifier__choices') }} as choices on errors.split_id = choices.split_id
inner join {{ ref('int_classifier__policy_splits') }} as splits on errors.split_id = splits.split_id
{%- for rate in ['recall', 'block_precision'] %}
    left join rates as {{ rate }}_rates
        on
            errors.split_id = {{ rate }}_rates.split_id
            and errors.segment = {{ rate }}_rates.segment
            and {{ rate }}_rates.rate_name = '{{ rate }}'
{%- endfor %}
