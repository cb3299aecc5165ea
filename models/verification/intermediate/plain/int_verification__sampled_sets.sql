-- The folder plain/ says in plain SQL what the kernel computes, for a few groups of clips in the
-- first fold. A dbt test holds the kernel's counts to it.
with fit as (
    select
        accounts.account_id,
        accounts.account_index,
        accounts.is_counted,
        folds.fold <> 1 as is_calibration
    from {{ ref('verification__folds') }} as folds
    inner join {{ ref('int_verification__accounts') }} as accounts
        on folds.account_id = accounts.account_id
    where folds.repeat = 1
),

-- The smallest group of each role, with its own word, or else a main word.
sampled as (
    select
        clip_groups.group_index,
        clip_groups.kind,
        fit.account_index,
        fit.is_calibration,
        words.word_index
    from {{ ref('int_verification__clip_groups') }} as clip_groups
    inner join fit on clip_groups.account_id = fit.account_id
    inner join {{ ref('int_verification__words') }} as words
        on coalesce(clip_groups.word = words.word, words.is_main_word)
    where
        not clip_groups.is_trial
        and (
            (clip_groups.kind = 'non_speech' and fit.is_counted)
            or (clip_groups.kind = 'mimic' and not fit.is_calibration)
        )
    qualify
        row_number() over (
            partition by clip_groups.kind, fit.is_calibration
            order by clip_groups.n_clips, clip_groups.group_index, words.word_index
        ) = 1
)

-- A set takes all its account's references, then those of calibration accounts until it is full.
select
    sampled.*,
    orders.set_seed,
    orders.reference_index,
    fit.account_index as owner_index
from sampled
inner join {{ ref('int_verification__set_orders') }} as orders
    on sampled.account_index = orders.account_index and sampled.word_index = orders.word_index
inner join {{ ref('int_verification__references') }} as refs
    on orders.reference_index = refs.reference_index
inner join fit on refs.account_id = fit.account_id
where orders.set_seed > 0 and (fit.is_calibration or fit.account_index = sampled.account_index)
qualify
    row_number() over (partition by sampled.group_index, orders.set_seed order by orders.place)
    <= {{ cutline.setting('set_size') }}
    or fit.account_index = sampled.account_index
