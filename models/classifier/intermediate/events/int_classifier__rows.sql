{{ config(materialized='view') }}

with aged as (
    select
        predictions.*,
        coalesce(predictions.given_weight, 1) as own_weight,
        predictions.split = 'new' or coalesce(
            {{ cutline.microseconds('predictions.event_at') }} > maturity.last_mature_microsecond,
            false
        ) as is_immature
    from {{ ref('stg_classifier__predictions') }} as predictions
    cross join {{ ref('int_classifier__maturity') }} as maturity
)

select
    model,
    split,
    segment,
    event_id,
    account_id,
    content_id,
    score,
    amount,
    given_weight,
    own_weight,
    event_at,
    labelled_at,
    action,
    is_immature,
    case when not is_immature then is_positive end as is_positive
from aged
