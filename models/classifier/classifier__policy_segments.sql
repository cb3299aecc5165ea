{% set rates = [
    ('recall', 'caught_positives', 'passed_positives', 'caught_unknowns', 'passed_unknowns'),
    ('block_precision', 'blocked_positives', 'blocked_negatives', 'blocked_unknowns',
    'blocked_unknowns'),
] %}
{% set thin_below = 30 %}

with rules as (
    select * from {{ ref('int_classifier__rules') }}
)

select
    totals.model,
    totals.split,
    totals.segment,
    {%- for threshold in ['review_threshold', 'block_threshold'] %}
        case when totals.split <> 'backtest' then rules.{{ threshold }} end as {{ threshold }},
    {%- endfor %}
    totals.n_events,
    totals.passed_judged as passed,
    totals.reviewed_judged as reviewed,
    totals.blocked_judged as blocked,
    totals.missed,
    totals.false_blocks,
    totals.reviews_per_day,
    {%- for rate, hits, misses, possible_hits, possible_misses in rates %}
        {%- set is_known = possible_hits ~ ' + ' ~ possible_misses ~ ' = 0' %}
        case when {{ is_known }} then of_{{ rate }}.estimate end as {{ rate }},
        case
            when {{ is_known }} then of_{{ rate }}.ci_lower
            else coalesce({{ cutline.worst_share(hits, misses, possible_misses) }}, 1)
        end as {{ rate }}_lower,
        case
            when {{ is_known }} then of_{{ rate }}.ci_upper
            else coalesce({{ cutline.best_share(hits, misses, possible_hits) }}, 0)
        end as {{ rate }}_upper,
    {%- endfor %}
    totals.cost,
    totals.cost * totals.to_a_day as cost_per_day,
    cast(coalesce(of_recall.n_events, 0) as bigint) as n_positives,
    coalesce(of_recall.n_events, 0) < {{ thin_below }} as is_thin
from {{ ref('int_classifier__run_totals') }} as totals
inner join rules
    on
        totals.model = rules.model
        and rules.segment = case
            when {{ cutline.setting('thresholds_by') }} = 'segment' then totals.segment
            else '(all)'
        end
{%- for rate in ['recall', 'block_precision'] %}
    left join {{ ref('int_classifier__chosen_rates') }} as of_{{ rate }}
        on
            totals.run_id = of_{{ rate }}.run_id
            and totals.segment = of_{{ rate }}.segment
            and of_{{ rate }}.rate = '{{ rate }}'
{%- endfor %}
where totals.split <> 'new'
