-- Without enough days, the backtest deals accounts to folds. Rows with no id are told apart by
-- their place in an order that leaves only identical rows tied.
with events as (
    select
        splits.split_id,
        events.*
    from {{ ref('int_classifier__events') }} as events
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on events.model = splits.model and events.split = splits.split
    where splits.split_id in (
        select samples.split_id from {{ ref('int_classifier__samples') }} as samples
        where samples.fold = 1
    )
),

named as (
    select
        *,
        coalesce(cluster_id, event_id) as name
    from events
    where coalesce(cluster_id, event_id) is not null
    union all
    select
        *,
        {{ cutline.text(
            'row_number() over (partition by split_id order by score, is_positive nulls last, '
            'weight, segment, action, amount nulls last, event_at nulls last)'
        ) }} as name
    from events
    where coalesce(cluster_id, event_id) is null
)

select
    events.split_id,
    {{ cutline.policy_event_columns() }},
    cast(
        {{ cutline.seeded_order('backtest', ['events.name']) }} % {{ cutline.backtest_folds() }}
        as integer
    ) + 1 as fold
from named as events
