{% set level = cutline.setting('assurance') %}

-- Candidates that keep every limit as measured, and lack only the evidence.
with outcomes as (
    select * from {{ ref('int_classifier__candidate_outcomes') }}
    where
        capacity_factor = 1
        and sample_id in (
            select judged.sample_id from {{ ref('int_classifier__candidates_judged') }} as judged
            where judged.fold = 0 and judged.capacity_factor = 1
            group by judged.sample_id
            having not bool_or(judged.is_feasible)
        )
        and recall > {{ cutline.setting('min_recall') }}
        and coalesce(block_precision > {{ cutline.setting('block_precision_floor') }}, blocked = 0)
        and coalesce(reviews_per_day < capacity, true)
        and max_wait_days <= {{ cutline.setting('max_wait_days') }}
),

growths as ({{ cutline.values_of(
    [1.25, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0], 'growth', 'double'
) }}),

rated as (
    select
        outcomes.*,
        growths.growth,
        of_recall.n_events as n_positives,
        {{ cutline.sums_like('of_recall', 'caught_positives', 'passed_positives', 'growth') }},
        {{ cutline.sums_like('of_blocks', 'blocked_positives', 'blocked_negatives', 'growth') }},
        splits.negative_weight,
        splits.model,
        of_load.dispersion
    from outcomes
    inner join {{ ref('int_classifier__samples') }} as samples
        on outcomes.sample_id = samples.sample_id
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on samples.split_id = splits.split_id
    {{ cutline.join_candidate_sums(ref('int_classifier__flagged')) }}
    cross join growths
),

loaded as (
    select
        *,
        {{ cutline.lower_of_sums('of_recall', level) }} as recall_lower,
        {{ cutline.lower_of_sums('of_blocks', level, 'negative_weight') }} as block_precision_lower,
        reviews_per_day * {{ cutline.load_margin(level, 'growth') }} as reviews_per_day_upper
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
    model,
    min(growth) as growth,
    ceil(min(growth * n_positives)) as positives_needed,
    ceil(min(growth * n_days)) as days_needed
from judged
where {{ cutline.keeps_limits() }}
group by model
