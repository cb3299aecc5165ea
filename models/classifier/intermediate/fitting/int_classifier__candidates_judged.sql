{% set level = cutline.setting('assurance') %}

with flagged as (
    select * from {{ ref('int_classifier__flagged') }}
),

clustered as (
    select
        outcomes.*,
        samples.split_id,
        samples.fold,
        splits.negative_weight,
        of_load.dispersion,
        abs(passed_positives - of_recall.misses) < 1e-9 as catches_as_its_cut,
        of_recall.rate_lower as cut_recall_lower,
        {{ cutline.ratio('of_recall.hits', 'of_recall.hits + of_recall.misses') }}
        - of_recall.lower_over_accounts as usual_margin,
        of_blocks.rate_lower as cut_precision_lower,
        {{ cutline.sums_like('of_recall', 'caught_positives', 'passed_positives') }},
        {{ cutline.sums_like('of_blocks', 'blocked_positives', 'blocked_negatives') }}
    from {{ ref('int_classifier__candidate_outcomes') }} as outcomes
    inner join {{ ref('int_classifier__samples') }} as samples
        on outcomes.sample_id = samples.sample_id
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on samples.split_id = splits.split_id
    {{ cutline.join_candidate_sums('flagged') }}
),

-- Most candidates catch and block just what their cuts flag, and share those cuts' limits.
loaded as (
    select
        *,
        case
            when recall is null then null
            when catches_as_its_cut then cut_recall_lower
            else {{ cutline.lower_of_sums('of_recall', level) }}
        end as recall_lower,
        case
            when block_precision is null then null
            when not has_blocked_overflow then cut_precision_lower
            else {{ cutline.lower_of_sums('of_blocks', level, 'negative_weight') }}
        end as block_precision_lower,
        reviews_per_day * {{ cutline.load_margin(level) }} as reviews_per_day_upper
    from clustered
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
        'daily_variance',
    ] %}
        {{ column }},
    {%- endfor %}
    {%- for setting, column in cutline.policy_limits().items() %}
        {{ column }},
        keeps_{{ setting }},
    {%- endfor %}
    -- Campaigns may explain a fall below this, but do not excuse it.
    recall - usual_margin as usual_recall_lower,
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
inner join {{ ref('int_classifier__candidates') }} as candidates
    using (sample_id, review_cut, block_cut, capacity_factor)
