{{ config(materialized='view') }}

with undealt as (
    select * from {{ ref('int_classifier__policy_splits') }}
    where split_id not in (
        select samples.split_id from {{ ref('int_classifier__samples') }} as samples
        where samples.fold = 1
    )
),

periods as (
    select * from {{ ref('int_classifier__days') }}
    where forward_fold is not null
),

events as (
    select * from {{ ref('int_classifier__dealt_events') }}
    union all
    select
        undealt.split_id,
        {{ cutline.policy_event_columns() }},
        cast(coalesce(periods.forward_fold, 0) as integer) as fold
    from {{ ref('int_classifier__events') }} as events
    inner join undealt on events.model = undealt.model and events.split = undealt.split
    left join periods
        on
            undealt.split_id = periods.split_id
            and {{ cutline.day_key('events.event_at') }} = periods.day_key
)

select
    *,
    positives * miss_cost as stakes,
    case when {{ cutline.setting('thresholds_by') }} = 'segment' then segment else '(all)' end
        as risk_segment
from events
