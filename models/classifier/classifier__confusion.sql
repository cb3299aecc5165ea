{%- set any_unknown = 'sum_flagged + sum_passed' %}
with counts as (
    select
        *,
        case when sum_flagged = 0 then sum_tp end as tp,
        case when sum_flagged = 0 then sum_fp end as fp,
        case when sum_passed = 0 then sum_fn end as fn,
        case when sum_passed = 0 then sum_tn end as tn
    from {{ ref('int_classifier__confusion_limits') }}
),

rated as (
    select
        *,
        {{ cutline.confusion_rates() }}
    from counts
),

-- A rate that missing labels leave open gets the values that it takes when they all go against it,
-- and when they all go for it.
bounded as (
    select
        group_id,
        threshold,
        tp,
        fp,
        fn,
        tn,
        accuracy,
        precision,
        recall,
        fpr,
        f1,
        mcc,
        sum_flagged,
        sum_passed,
        n_events,
        {{ cutline.interval_or_bounds(
            'accuracy', 'sum_tp + sum_tn', 'sum_fp + sum_fn', any_unknown, any_unknown
        ) }},
        {{ cutline.interval_or_bounds(
            'precision', 'sum_tp', 'sum_fp', 'sum_flagged', 'sum_flagged'
        ) }},
        {{ cutline.interval_or_bounds('recall', 'sum_tp', 'sum_fn', 'sum_flagged', 'sum_passed') }},
        {{ cutline.interval_or_bounds('fpr', 'sum_fp', 'sum_tn', 'sum_flagged', 'sum_passed') }},
        {{ cutline.interval_or_bounds(
            'jaccard', 'sum_tp', 'sum_fp + sum_fn', 'sum_flagged', any_unknown
        ) }}
    from rated
)

select
    event_groups.model,
    event_groups.split,
    event_groups.segment,
    bounded.threshold,
    bounded.tp,
    bounded.fp,
    bounded.fn,
    bounded.tn,
    {{ cutline.ratio('fp + tn', 'tp + fp + fn + tn') }} as baseline_accuracy,
    {%- for rate in ['accuracy', 'precision', 'recall', 'fpr'] %}
        bounded.{{ rate }},
        bounded.{{ rate }}_lower,
        bounded.{{ rate }}_upper,
    {%- endfor %}
    bounded.f1,
    2 * bounded.jaccard_lower / (1 + bounded.jaccard_lower) as f1_lower,
    2 * bounded.jaccard_upper / (1 + bounded.jaccard_upper) as f1_upper,
    bounded.mcc,
    bounded.sum_flagged as unknown_flagged,
    bounded.sum_passed as unknown_passed,
    bounded.n_events
from bounded
inner join {{ ref('int_classifier__groups') }} as event_groups
    on bounded.group_id = event_groups.group_id
