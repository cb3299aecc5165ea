{{ config(materialized='view') }}

select
    splits.split_id,
    events.segment,
    events.cluster_id,
    events.score,
    events.is_positive,
    events.weight,
    events.arrivals,
    coalesce({{ cutline.days_between('splits.first_day', 'events.event_at') }}, 0)
    + 1 as day_number,
    case when events.is_positive then events.traffic_weight else 0 end as positives,
    case when not events.is_positive then events.traffic_weight else 0 end as negatives,
    case when events.is_unknown then events.weight else 0 end as unknowns,
    case when events.is_unknown_in_segment then events.weight else 0 end as segment_unknowns
from {{ ref('int_classifier__events') }} as events
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on events.model = splits.model and events.split = splits.split
