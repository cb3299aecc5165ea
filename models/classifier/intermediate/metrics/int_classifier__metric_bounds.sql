with events as (
    select * from {{ ref('int_classifier__group_events') }}
    where group_id in (
        select group_id from {{ ref('int_classifier__groups') }}
        where has_unknown
    )
),

ranking as (
    {{ cutline.ranking_bounds('events', ['group_id']) }}
),

probability as (
    {{ cutline.probability_bounds('events', ['group_id']) }}
)

select * from ranking
union all
select * from probability
