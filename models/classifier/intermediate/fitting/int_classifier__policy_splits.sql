with splits as (
    select
        model,
        split,
        cast(min(first_event_at) as date) as first_day,
        cast(max(last_event_at) as date) as last_day,
        -- Test has no rank: it is there to measure a choice, never to make one.
        case split when 'validation' then 1 when '(all)' then 2 when 'train' then 3 end
            as choice_rank
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new' and n_labelled + n_unlabelled > 0
    group by model, split
),

ranked as (
    select
        *,
        coalesce(choice_rank = min(choice_rank) over (partition by model), false)
            as is_choice_split,
        count(choice_rank) over (partition by model) = 0 as is_test_alone
    from splits
)

select
    cast(row_number() over (order by model, split) as integer) as split_id,
    model,
    split,
    is_choice_split,
    is_test_alone,
    is_choice_split and split <> 'validation' as is_in_sample,
    first_day,
    last_day,
    -- A day on which nothing arrives is still a day on which the backlog shrinks.
    coalesce({{ cutline.days_between('first_day', 'last_day') }}, 0) + 1 as n_days
from ranked
where is_choice_split or split = 'test'
