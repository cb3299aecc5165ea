{% set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' %}
{% set least_ratio = 1.2 %}

with splits as (
    select
        model,
        split,
        sum(positives) as hits,
        sum(negatives) as misses,
        sum(n_labelled) as n_events,
        sum(case when account_id is null then n_labelled else least(n_labelled, 1) end)
            as n_clusters,
        sum(case when account_id is null then positive_squares else positives * positives end)
            as hit_squares,
        sum(case when account_id is null then negative_squares else negatives * negatives end)
            as miss_squares,
        sum(case when account_id is null then 0 else positives * negatives end) as products,
        {{ cutline.ratio('sum(positives)', 'sum(positives + negatives)') }} as rate
    from {{ ref('int_classifier__accounts') }}
    group by model, split
    having not bool_or(has_unknown)
),

limits as (
    select
        model,
        split,
        rate,
        rate - {{ cutline.rate_lower(level) }} as below,
        {{ cutline.rate_upper(level) }} - rate as above
    from splits
)

-- A gap counts when it is beyond chance, by Newcombe's rule, and large enough to matter.
select
    low.model,
    low.split as low_split,
    high.split as high_split,
    low.rate as low_prevalence,
    high.rate as high_prevalence,
    high.rate - low.rate > sqrt(power(high.below, 2) + power(low.above, 2))
    and high.rate > {{ cutline.literal(least_ratio) }} * low.rate as differs
from limits as low
inner join limits as high
    on
        low.model = high.model
        and (low.rate < high.rate or (low.rate = high.rate and low.split < high.split))
