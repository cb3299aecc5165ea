-- The search works on totals between thresholds, in a kernel, and the segments and the queue on
-- single events, in SQL. All must tell the same story.
{% set counts = ['reviewed', 'blocked', 'missed', 'false_blocks', 'reviews_per_day', 'cost',
    'cost_per_day'] %}
{% set daily = ['reviews_per_day', 'overflow_per_day', 'max_wait_days'] %}
{% set keys = ['model', 'split'] %}

with policies as (
    select policies.*
    from {{ ref('classifier__policies') }} as policies
    inner join {{ ref('int_classifier__choices') }} as choices
        using (model, review_threshold, block_threshold)
    where choices.fold = 0
),

wholes as (
    select * from {{ ref('classifier__policy_segments') }}
    where segment = '(all)' and split <> 'backtest'
),

queues as (
    select
        model,
        split,
        avg(arrived) as reviews_per_day,
        avg(overflowed) as overflow_per_day,
        max(wait_days) as max_wait_days
    from {{ ref('classifier__queue') }}
    where split not in ('backtest', 'new')
    group by model, split
)

{{ cutline.differing('policies', 'wholes', keys, counts + ['recall', 'block_precision'], '1e-6') }}
union all
{{ cutline.differing('policies', 'queues', keys, daily, '1e-6') }}
