with splits as (
    select
        model,
        split,
        coalesce({{ cutline.ratio('sum(negative_weights)', 'sum(n_labelled - n_positives)') }}, 1)
            as negative_weight,
        -- Test has no rank: it is there to measure a choice, never to make one.
        case split when 'validation' then 1 when '(all)' then 2 when 'train' then 3 end
            as choice_rank
    from {{ ref('int_classifier__rows_counted') }}
    where n_rows > n_zero_weight
    group by model, split
),

ranked as (
    select
        *,
        coalesce(choice_rank = min(choice_rank) over same_model, false) as is_choice_split,
        split = 'test' and count(choice_rank) over same_model = 0 as is_test_alone,
        bool_or(split = 'test') over same_model as has_test
    from splits
    window same_model as (partition by model)
),

supplied as ({{ cutline.supplied_policies() }}),

choosing as (
    select count(*) as n_supplied from supplied
)

select
    cast(row_number() over (order by model, split) as integer) as split_id,
    model,
    split,
    negative_weight,
    is_choice_split,
    is_test_alone,
    is_choice_split or (is_test_alone and n_supplied > 0) as has_candidates,
    is_choice_split and split <> 'validation' and n_supplied = 0 as is_in_sample,
    -- A single supplied policy is no choice, so every row is a test of it.
    split = 'test' or n_supplied = 1 as is_held_out,
    is_choice_split and not has_test and n_supplied <> 1 as has_backtest
from ranked
cross join choosing
where is_choice_split or split in ('test', 'new')
