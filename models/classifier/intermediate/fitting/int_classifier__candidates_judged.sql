{% set level = cutline.setting('assurance') %}

with flagged as (
    select * from {{ ref('int_classifier__flagged') }}
),

-- Most candidates catch and block just what their cuts flag, and share those cuts' limits.
rated as (
    select
        outcomes.*,
        samples.split_id,
        samples.fold,
        of_load.dispersion,
        case
            when outcomes.recall is null then null
            when abs(passed_positives - of_recall.misses) < 1e-9 then of_recall.rate_lower
            else {{ cutline.rate_lower_like('of_recall', 'caught_positives', 'passed_positives', level) }}
        end as recall_lower,
        case
            when outcomes.block_precision is null then null
            when not outcomes.has_blocked_overflow then of_blocks.rate_lower
            else {{ cutline.rate_lower_like(
                'of_blocks', 'blocked_positives', 'blocked_negatives', level, 'splits.negative_weight'
            ) }}
        end as block_precision_lower
    from {{ ref('int_classifier__candidate_outcomes') }} as outcomes
    inner join {{ ref('int_classifier__samples') }} as samples on outcomes.sample_id = samples.sample_id
    inner join {{ ref('int_classifier__policy_splits') }} as splits on samples.split_id = splits.split_id
    {{ cutline.join_candidate_sums('flagged') }}
),

loaded as (
    select
        *,
        reviews_per_day * {{ cutline.load_margin(level) }} as reviews_per_day_upper
    from rated
),

waited as (
    select
        *,
        {{ cutline.wait_upper('reviews_per_day_upper', level) }} as max_wait_days_upper
    from loaded
),

judged as (
    select
        *,
        {{ cutline.limits_kept() }}
    from waited
)

select
    sample_id,
    split_id,
    fold,
    capacity_factor,
    review_cut,
    block_cut,
    candidates.review_threshold,
    candidates.block_threshold,
    candidates.place,
    {%- for column in [
        'blocked', 'false_blocks', 'block_precision', 'recall', 'missed', 'reviewed', 'capacity',
        'reviews_per_day', 'overflow_per_day', 'cost', 'n_days', 'busiest_day', 'load_variance',
        'excess_variance', 'dispersion', 'queued_arrivals', 'all_positives', 'all_unknowns',
    ] %}
        {{ column }},
    {%- endfor %}
    {%- for setting, column in cutline.policy_limits().items() %}
        {{ column }},
        keeps_{{ setting }},
    {%- endfor %}
    cast(max_wait_days as bigint) as max_wait_days,
    {{ cutline.worst_share('caught_positives', 'passed_positives', 'passed_unknowns') }}
        as recall_worst_case,
    {{ cutline.best_share('caught_positives', 'passed_positives', 'caught_unknowns') }}
        as recall_best_case,
    {{ cutline.ratio('cost', 'all_judged') }} as cost_per_event,
    traffic_per_day * {{ cutline.ratio('cost', 'all_judged') }} as cost_per_day,
    traffic_per_day * {{ cutline.ratio('all_stakes', 'all_judged') }} as stakes_per_day,
    {{ cutline.keeps_limits() }} as is_feasible
from judged
inner join {{ ref('int_classifier__candidates') }} as candidates using (sample_id, review_cut, block_cut, capacity_factor)
