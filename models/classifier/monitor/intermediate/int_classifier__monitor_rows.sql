{{ config(materialized='view') }}

{% set expected = ref('frozen_classifier__expected') %}

with study as (
    select
        max(high_score) as high_score,
        coalesce(max(weekend_traffic), 1) as weekend_traffic,
        max(maturity_days) as maturity_days
    from {{ expected }}
),

-- A few weeks of data cannot show the long delays that the study saw.
maturity as (
    select
        later.as_of,
        coalesce(
            {{ cutline.setting('label_maturity_days') }},
            greatest(later.maturity_days, study.maturity_days)
        ) as maturity_days
    from {{ ref('int_classifier__maturity') }} as later
    cross join study
),

predictions as (
    select * from {{ ref('stg_classifier__predictions') }}
),

frozen as (
    select max(model) as model from {{ ref('frozen_classifier__thresholds') }}
),

-- Where either side names no model, a single model is the policy's.
own as (
    select
        count(distinct predictions.model) as n_models,
        count(predictions.event_at) > 0 as has_times
    from predictions
    cross join frozen
)

select
    frozen.model,
    predictions.segment,
    predictions.account_id,
    predictions.score,
    predictions.amount,
    predictions.is_positive,
    predictions.given_weight,
    predictions.action,
    study.high_score,
    study.weekend_traffic,
    '(all)' as split,
    true as is_judged,
    1 as scale,
    cast(predictions.event_at as date) as day,
    {{ cutline.monitor_period('predictions.event_at') }} as period,
    {{ cutline.is_study_day('cast(predictions.event_at as date)', expected) }} as is_of_study,
    own.has_times and predictions.event_at is null as lacks_time,
    predictions.split = 'new' or coalesce(
        {{ cutline.seconds_between('predictions.event_at', 'maturity.as_of') }}
        < maturity.maturity_days * 86400,
        false
    ) as is_immature
from predictions
cross join frozen
cross join own
cross join study
cross join maturity
where
    predictions.model = frozen.model
    or (own.n_models = 1 and '(all)' in (predictions.model, frozen.model))
