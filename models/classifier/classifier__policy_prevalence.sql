with factors as ({{ cutline.values_of([0.1, 1.0, 10.0], 'factor', 'double') }}),

classes as (
    select
        *,
        caught_positives + passed_positives as positives,
        passed_negatives + reviewed_negatives + blocked_negatives as negatives
    from {{ ref('int_classifier__run_totals') }}
    where segment = '(all)' and split <> 'new' and passed_unknowns + caught_unknowns = 0
),

-- Each class keeps its shares of the three actions, and the traffic stays as it is.
supposed as (
    select
        classes.*,
        factors.factor,
        factors.factor * positives / (positives + negatives) as prevalence,
        (positives + negatives - factors.factor * positives) / negatives as negative_factor
    from classes
    cross join factors
    where positives > 0 and negatives > 0 and factors.factor * positives < positives + negatives
)

select
    model,
    split,
    factor,
    prevalence,
    {{ cutline.precision_at('of_recall.estimate', 'of_fpr.estimate', 'prevalence') }} as precision,
    {{ cutline.precision_at('of_recall.ci_lower', 'of_fpr.ci_upper', 'prevalence') }}
        as precision_lower,
    {{ cutline.precision_at('of_recall.ci_upper', 'of_fpr.ci_lower', 'prevalence') }}
        as precision_upper,
    {{ cutline.ratio(
        'factor * blocked_positives',
        'factor * blocked_positives + negative_factor * blocked_negatives'
    ) }} as block_precision,
    coalesce(reviews_per_day * {{ cutline.ratio(
        'factor * reviewed_positives + negative_factor * reviewed_negatives',
        'reviewed_positives + reviewed_negatives'
    ) }}, 0) as reviews_per_day,
    factor * passed_positives * to_a_day as missed_per_day,
    negative_factor * blocked_negatives * to_a_day as false_blocks_per_day
from supposed
inner join {{ ref('int_classifier__chosen_rates') }} as of_recall
    on
        supposed.run_id = of_recall.run_id
        and of_recall.segment = '(all)'
        and of_recall.rate = 'recall'
inner join {{ ref('int_classifier__chosen_rates') }} as of_fpr
    on
        supposed.run_id = of_fpr.run_id
        and of_fpr.segment = '(all)'
        and of_fpr.rate = 'fpr'
