-- A held-out clip has a trial for each set seed and each word whose set is not empty.
-- A scale that needs a cohort may have fewer.
with lenders as (
    select
        folds.repeat,
        refs.word,
        min(folds.fold) as lowest_fold,
        max(folds.fold) as highest_fold
    from {{ ref('int_verification__references') }} as refs
    inner join {{ ref('verification__folds') }} as folds on refs.account_id = folds.account_id
    group by folds.repeat, refs.word
),

owned as (
    select distinct
        account_id,
        word
    from {{ ref('int_verification__references') }}
),

scales as (select distinct scale from {{ ref('int_verification__policies') }}),

expected as (
    select
        folds.repeat,
        sum(queries.n_clips) * {{ cutline.setting('set_seeds') }} as n_trials
    from {{ ref('int_verification__clip_groups') }} as queries
    inner join {{ ref('verification__folds') }} as folds on queries.account_id = folds.account_id
    inner join lenders on folds.repeat = lenders.repeat
    left join owned on queries.account_id = owned.account_id and lenders.word = owned.word
    where
        queries.kind not in ('reference', 'new')
        and (
            owned.word is not null
            or (
                {{ cutline.setting('max_pooled_per_account') }} > 0
                and (lenders.lowest_fold <> folds.fold or lenders.highest_fold <> folds.fold)
            )
        )
    group by folds.repeat
),

scored as (
    select
        scale,
        repeat,
        sum(n_trials) as n_trials
    from {{ ref('int_verification__clip_trials_binned') }}
    group by scale, repeat
)

select
    scales.scale,
    expected.repeat
from expected
cross join scales
left join scored on scales.scale = scored.scale and expected.repeat = scored.repeat
where
    scored.n_trials > expected.n_trials
    or (scales.scale = 'raw' and scored.n_trials is distinct from expected.n_trials)
