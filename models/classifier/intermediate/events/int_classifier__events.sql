{{ config(materialized='view') }}

with predictions as (
    select * from {{ ref('int_classifier__rows') }}
),

-- Empty for a fully labelled input, which makes the join free.
incomplete as (
    select * from {{ ref('int_classifier__strata') }}
    where treatment <> 'complete'
),

-- Reading `event_id` is half the cost of a pass. Grouped, these are not joined unless `cluster_id`
-- is used; and the join's key needs no `event_id` where every row has an account.
shared_events as (
    select
        model,
        event_id
    from {{ ref('int_classifier__shared_events') }}
    group by model, event_id
)

select
    predictions.model,
    predictions.split,
    predictions.segment,
    predictions.event_id,
    predictions.account_id,
    predictions.score,
    predictions.amount,
    predictions.is_immature,
    predictions.is_positive,
    predictions.action,
    predictions.event_at,
    coalesce(predictions.account_id, shared_events.event_id) as cluster_id,
    predictions.own_weight * case
        when predictions.is_positive is null then 1 else coalesce(incomplete.label_weight, 1)
    end as weight,
    predictions.is_positive is null and not predictions.is_immature
    and incomplete.is_unknown as is_unknown,
    predictions.is_positive is null and not predictions.is_immature
    and incomplete.is_unknown_in_segment as is_unknown_in_segment,
    -- Given weights already make the labelled rows stand for the unlabelled ones.
    case
        when predictions.is_immature and predictions.given_weight is not null
            then predictions.own_weight
        when predictions.is_positive is null and incomplete.treatment = 'weighted' then 0
        else predictions.own_weight
    end as arrivals,
    predictions.own_weight * coalesce(incomplete.traffic_weight, 1) as traffic_weight
from predictions
left join incomplete
    on
        predictions.model = incomplete.model
        and predictions.split = incomplete.split
        and predictions.segment = incomplete.segment
        and predictions.action = incomplete.action
left join shared_events
    on
        predictions.model = shared_events.model
        and coalesce(predictions.account_id, predictions.event_id) = shared_events.event_id
where predictions.own_weight > 0
