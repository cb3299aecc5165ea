{%- set rates = ['accuracy', 'precision', 'recall', 'fpr', 'jaccard'] %}
{%- set any_unknown = 'sum_flagged + sum_passed' %}
{%- set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' %}
{%- set weights = {
    'miss_weight': "case when rate = 'precision' then classes.negative_weight else 0 end"
} %}
with thresholds as ({{ cutline.setting_rows('thresholds', 'threshold') }}),

classes as (
    select
        group_id,
        cast(sum(n_events) as bigint) as n_events,
        sum(total_weight) filter (where not is_positive)
        / sum(n_events) filter (where not is_positive) as negative_weight
    from {{ ref('int_classifier__score_bands') }}
    group by group_id
),

unknown_bands as (
    select
        group_id,
        highest_cleared,
        sum(total_weight) as total_weight
    from {{ ref('int_classifier__score_bands') }}
    where is_positive is null
    group by group_id, highest_cleared
),

unknowns as (
    select
        group_id,
        {{ cutline.setting('score_sign') }} * threshold as cut,
        sum(total_weight) filter (
            where highest_cleared >= {{ cutline.setting('score_sign') }} * threshold
        )
            as flagged,
        sum(total_weight) filter (
            where highest_cleared < {{ cutline.setting('score_sign') }} * threshold
        )
            as passed
    from unknown_bands
    cross join thresholds
    group by group_id, threshold
),

limits as (
    select
        sums.*,
        classes.n_events as n_group_events,
        {{ cutline.rate_lower(level, dict(weights, n_events='sums.n_events')) }} as ci_lower,
        {{ cutline.rate_upper(level, dict(weights, n_events='sums.n_events')) }} as ci_upper
    from {{ ref('int_classifier__confusion_sums') }} as sums
    inner join classes on sums.group_id = classes.group_id
),

known as (
    select
        group_id,
        cut as threshold,
        {%- for cell, rate, side in [
            ('tp', 'recall', 'hits'), ('fn', 'recall', 'misses'), ('fp', 'fpr', 'hits'), ('tn',
            'fpr', 'misses')
        ] %}
            max(case when rate = '{{ rate }}' then {{ side }} end) as sum_{{ cell }},
        {%- endfor %}
        {%- for rate in rates %}
            max(case when rate = '{{ rate }}' then ci_lower end) as {{ rate }}_lower,
            max(case when rate = '{{ rate }}' then ci_upper end) as {{ rate }}_upper,
        {%- endfor %}
        coalesce(max(unknowns.flagged), 0) as sum_flagged,
        coalesce(max(unknowns.passed), 0) as sum_passed,
        max(n_group_events) as n_events
    from limits
    left join unknowns using (group_id, cut)
    group by group_id, cut
),

counts as (
    select
        *,
        case when sum_flagged = 0 then sum_tp end as tp,
        case when sum_flagged = 0 then sum_fp end as fp,
        case when sum_passed = 0 then sum_fn end as fn,
        case when sum_passed = 0 then sum_tn end as tn
    from known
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
    {%- for rate in rates[:-1] %}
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
