-- A run is a policy at work on a split. The backtest is one too, in which each fold meets the
-- policy that was chosen without it.
with choices as (
    select * from {{ ref('int_classifier__choices') }}
),

folds as (
    select {{ cutline.unpack(cutline.integers_below(cutline.backtest_folds() + 1)) }} as fold
),

runs as (
    select
        2 * splits.split_id as run_id,
        splits.split,
        splits.split_id,
        cast(folds.fold as integer) as fold,
        splits.is_held_out,
        choices.sample_id
    from choices
    inner join {{ ref('int_classifier__policy_splits') }} as splits on choices.model = splits.model
    cross join folds
    where choices.fold = 0 and (folds.fold = 0 or splits.has_backtest)
    union all
    select
        2 * split_id + 1 as run_id,
        'backtest' as split,
        split_id,
        fold,
        true as is_held_out,
        sample_id
    from choices
    where fold > 0 and split_id in (
        select final.split_id from choices as final
        where final.fold = 0 and final.is_chosen
    )
)

select
    runs.*,
    choices.model,
    choices.review_cut,
    choices.block_cut
from runs
inner join choices on runs.sample_id = choices.sample_id
