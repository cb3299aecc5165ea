{{ config(materialized='ephemeral') }}

-- How days are counted matters once reviews a day are held against a capacity.
with splits as (
    select
        splits.model,
        splits.split,
        count(days.day) as n_days,
        max(days.day_key) - min(days.day_key) + 1 as n_calendar_days,
        sum(days.arrivals) / sum(days.traffic) as share_of_traffic
    from {{ ref('int_classifier__days') }} as days
    inner join
        {{ ref('int_classifier__policy_splits') }} as splits
        on days.split_id = splits.split_id
    where {{ cutline.setting('review_capacity') }} is not null
    group by splits.model, splits.split
    having count(days.day) in (0, count(*))
)

select
    {{ cutline.note("'one_day'", 'model') }}
from splits
where n_days = 0
union all
select
    {{ cutline.note(
        "'empty_days'", 'model', cutline.place_text('split'),
        n_affected='n_calendar_days - n_days', n_total='n_calendar_days'
    ) }}
from splits
where n_days between 1 and n_calendar_days - 1
union all
select
    {{ cutline.note("'shared_days'", 'model', cutline.place_text('split'), 'share_of_traffic') }}
from splits
where share_of_traffic < 0.99
union all
select
    {{ cutline.note("'weighted_load'", 'model') }}
from splits
where exists (
    select 1 from {{ ref('int_classifier__strata') }} as strata
    where strata.has_weight
)
