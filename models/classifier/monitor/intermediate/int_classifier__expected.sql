-- Run by `cutline export`, on the study. Labels count on the split that the verdict quotes. The
-- load is taken from the validation days too, since more days show better how days vary.
-- A backtest's rates are those of other thresholds, chosen on less data. They are further from the
-- deployed policy's true rates than those of the rows that chose it, which stand in for it.
with quoted as (
    select
        verdict.model,
        coalesce(splits.split, verdict.split) as split
    from {{ ref('classifier__verdict') }} as verdict
    left join {{ ref('int_classifier__policy_splits') }} as splits
        on verdict.model = splits.model and verdict.split = 'backtest' and splits.is_choice_split
),

predictions as (
    select
        aged.*,
        cast(aged.event_at as date) as day,
        aged.split = quoted.split as is_judged,
        aged.split in (quoted.split, 'validation') as is_used
    from {{ ref('int_classifier__rows') }} as aged
    inner join quoted on aged.model = quoted.model
    where aged.split <> 'new'
),

days as (
    select
        day,
        sum(own_weight) as traffic,
        {{ cutline.ratio('sum(own_weight)', 'sum(case when is_used then own_weight end)') }}
            as scale
    from predictions
    where day is not null
    group by day
    having bool_or(is_used)
),

constants as (
    select
        (
            select {{ cutline.list_item(cutline.percentiles('score', [0.9]), 0) }} from predictions
            where is_used
        ) as high_score,
        (select {{ cutline.weekend_traffic('traffic') }} from days) as weekend_traffic,
        (select max(day) from predictions) as last_day,
        {{ cutline.double('maturity_days') }} as maturity_days
    from {{ ref('int_classifier__maturity') }}
),

used as (
    select
        predictions.*,
        constants.*,
        '(all)' as period,
        coalesce(days.scale, 1) as scale
    from predictions
    cross join constants
    left join days on predictions.day = days.day
    where predictions.is_used
),

handled as ({{ cutline.monitored_events(
    'used', ref('classifier__thresholds'), ref('classifier__probability_map')
) }})

select
    tallies.*,
    constants.*
from ({{ cutline.classifier_tallies('handled') }}) as tallies
cross join constants
