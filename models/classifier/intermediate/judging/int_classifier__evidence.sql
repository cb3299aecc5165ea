-- What each model's policy is judged on: test, else the backtest, else the rows that chose it.
with quoted as (
    select * from {{ ref('int_classifier__run_loads') }}
    where split <> 'new'
    qualify
        row_number() over (
            partition by model
            order by case split when 'test' then 0 when 'backtest' then 1 else 2 end
        ) = 1
),

-- The backtest's policies were chosen on less data, so each is held to its own figures.
expected as (
    select
        runs.run_id,
        avg(choices.recall) as recall,
        avg(choices.usual_recall_lower) as recall_lower
    from {{ ref('int_classifier__runs') }} as runs
    inner join {{ ref('int_classifier__choices') }} as choices on runs.sample_id = choices.sample_id
    group by runs.run_id
),

separated as (
    select model
    from (
        select
            model,
            max(highest_negative) < min(lowest_positive) as is_separated
        from {{ ref('int_classifier__rows_counted') }}
        group by model, segment
    ) as segments
    group by model
    having bool_and(is_separated)
)

select
    quoted.model,
    quoted.split,
    quoted.is_held_out,
    choices.is_chosen or splits.is_test_alone as is_candidate,
    least(choices.review_cut, choices.block_cut) = {{ cutline.infinity() }} as flags_nothing,
    choices.cost_per_day > choices.stakes_per_day as was_chosen_at_a_loss,
    expected.recall as chosen_recall,
    expected.recall_lower as chosen_recall_lower,
    measured.recall,
    rates.one_sided_upper as recall_upper,
    savings.ci_lower as extra_cost_lower,
    savings.ci_upper as extra_cost_upper,
    separated.model is not null as is_separated
from quoted
inner join {{ ref('int_classifier__choices') }} as choices
    on quoted.model = choices.model and choices.fold = 0
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on choices.split_id = splits.split_id
inner join expected on quoted.run_id = expected.run_id
inner join {{ ref('classifier__policy_segments') }} as measured
    on
        quoted.model = measured.model
        and quoted.split = measured.split
        and measured.segment = '(all)'
left join {{ ref('int_classifier__chosen_rates') }} as rates
    on quoted.run_id = rates.run_id and rates.segment = '(all)' and rates.rate = 'recall'
left join {{ ref('int_classifier__policy_differences') }} as savings
    on
        quoted.model = savings.model
        and quoted.split = savings.split
        and savings.baseline = '(nothing)'
        and savings.metric = 'cost'
left join separated on quoted.model = separated.model
