-- Fold 0 makes the choice that is deployed. Each other makes it again without that fold.
with splits as (
    select
        splits.split_id,
        splits.has_backtest,
        count(days.forward_fold) > 0 as is_forward
    from {{ ref('int_classifier__policy_splits') }} as splits
    inner join {{ ref('int_classifier__days') }} as days on splits.split_id = days.split_id
    where splits.has_candidates
    group by splits.split_id, splits.has_backtest
),

folds as (
    select {{ cutline.unpack(cutline.integers_below(cutline.backtest_folds() + 1)) }} as fold
)

select
    cast(splits.split_id * 10 + folds.fold as integer) as sample_id,
    splits.split_id,
    cast(folds.fold as integer) as fold,
    splits.is_forward
from splits
cross join folds
where folds.fold = 0 or (splits.has_backtest and (folds.fold > 1 or not splits.is_forward))
