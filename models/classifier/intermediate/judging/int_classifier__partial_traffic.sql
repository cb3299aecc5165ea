{{ config(materialized='ephemeral') }}

-- Splits dealt at random usually had a third part, which trained the model. Its events reach the
-- reviewers too, so without them or weights the load is understated by an unknown factor.
with dealt as (
    select model
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
    group by model
    having
        not bool_or(split = 'train')
        and sum(n_weighted) = 0
        and min(case when split = 'test' then first_event_at end)
        < max(case when split = 'validation' then last_event_at end)
)

select dealt.model
from dealt
inner join {{ ref('int_classifier__policy_splits') }} as splits on dealt.model = splits.model
inner join {{ ref('int_classifier__days') }} as days on splits.split_id = days.split_id
inner join {{ ref('int_classifier__choices') }} as choices
    on dealt.model = choices.model and choices.fold = 0
where
    {{ cutline.setting('review_capacity') }} is not null
    and splits.split = 'test'
    and choices.is_chosen
group by dealt.model
-- A few stray rows at the edge of a split by time are no such deal.
having sum(days.arrivals) < 0.9 * sum(days.traffic)
