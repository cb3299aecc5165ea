with totals as (
    select
        run_id,
        fold,
        cast(sum(n_events) as bigint) as n_events,
        sum(n_events * judged) as judged,
        sum(n_events * unknowns) = 0 as is_known,
        sum(n_events * positives) as positives,
        sum(n_events * positives * passed_share) as missed,
        sum(n_events * positives * blocked_share) as true_blocks,
        sum(n_events * negatives * blocked_share) as false_blocks,
        sum(n_events * stakes * passed_share) as missed_stakes,
        sum(n_events * judged * (1 - passed_share - blocked_share)) as reviewed
    from {{ ref('int_classifier__events_handled') }}
    where
        run_id in (
            select runs.run_id from {{ ref('int_classifier__runs') }} as runs
            where runs.split = 'backtest'
        )
    group by run_id, fold
),

days as (
    select
        run_id,
        split_id,
        fold,
        min(day) as first_day,
        max(day) as last_day,
        avg(traffic) as traffic_per_day,
        avg(queued * traffic / arrivals) as reviews_per_day
    from {{ ref('int_classifier__run_days') }}
    group by run_id, split_id, fold
),

measured as (
    select * from totals
    inner join days using (run_id, fold)
)

select
    splits.model,
    samples.fold,
    case when samples.is_forward then 'forward' else 'accounts' end as kind,
    choices.review_threshold,
    choices.block_threshold,
    measured.first_day,
    measured.last_day,
    measured.n_events,
    case when is_known then measured.positives end as positives,
    case when is_known then 1 - {{ cutline.ratio('missed', 'positives') }} end as recall,
    case when is_known then {{ cutline.ratio('true_blocks', 'true_blocks + false_blocks') }} end
        as block_precision,
    measured.reviews_per_day,
    case
        when is_known then traffic_per_day * {{ cutline.ratio(
            cutline.policy_cost('missed_stakes', 'false_blocks', 'reviewed'), 'judged'
        ) }}
    end as cost_per_day
from {{ ref('int_classifier__samples') }} as samples
inner join
    {{ ref('int_classifier__policy_splits') }} as splits
    on samples.split_id = splits.split_id
left join {{ ref('int_classifier__choices') }} as choices on samples.sample_id = choices.sample_id
left join measured on samples.split_id = measured.split_id and samples.fold = measured.fold
where samples.fold > 0 and samples.split_id in (
    select final.split_id from {{ ref('int_classifier__choices') }} as final
    where final.fold = 0 and final.is_chosen
)
