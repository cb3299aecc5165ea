{%- set rates = ['accuracy', 'precision', 'recall', 'fpr', 'jaccard'] %}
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
)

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
