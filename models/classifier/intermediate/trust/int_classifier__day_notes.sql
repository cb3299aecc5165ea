{{ config(materialized='ephemeral') }}

-- How days are counted matters once reviews a day are held against a capacity.
with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
    where {{ cutline.setting('review_capacity') }} is not null
),

active as (
    select
        split_id,
        count(distinct day_number) as n_days
    from {{ ref('int_classifier__daily_flagged') }}
    group by split_id
),

periods as (
    select
        model,
        split,
        min(first_event_at) as first_event_at,
        max(last_event_at) as last_event_at
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
    group by model, split
),

overlapping as (
    select distinct own.model
    from periods as own
    inner join periods as other
        on
            own.model = other.model
            and own.split < other.split
            and own.first_event_at <= other.last_event_at
            and own.last_event_at >= other.first_event_at
)

select
    model,
    'one_day' as topic,
    'With no event_at, each split counts as a single day against review_capacity.' as message
from splits
where first_day is null
union all
select
    splits.model,
    'empty_days' as topic,
    concat(
        'In ', {{ cutline.split_text('splits.split') }}, ' there is no event on ',
        {{ cutline.counted('splits.n_days - active.n_days', 'day') }},
        ' of ',
        {{ cutline.text('splits.n_days') }},
        '. Reviewers are assumed to work on those days too, and they lower the daily means.'
    ) as message
from splits
inner join active on splits.split_id = active.split_id
where splits.n_days > active.n_days
union all
select
    model,
    'shared_days' as topic,
    concat(
        'The splits overlap in time, so each holds only part of the traffic of a day. ',
        'The review load is understated unless weight or review_capacity allows for that.'
    ) as message
from splits
where model in (select overlapping.model from overlapping)
union all
select
    model,
    'weighted_load' as topic,
    concat(
        'Against review_capacity a row counts as many events as its weight, ',
        'so weights must be on the scale of the traffic.'
    ) as message
from splits
where exists (
    select 1 from {{ ref('int_classifier__strata') }} as strata
    where strata.has_weight
)
