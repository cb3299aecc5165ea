{{ config(materialized='view') }}

with fits as (
    select
        account_id,
        repeat,
        fold
    from {{ ref('verification__folds') }}
    union all
    select
        account_id,
        0 as repeat,
        0 as fold
    from {{ ref('int_verification__accounts') }}
    where split = 'test'
)

select * from {{ ref('int_verification__clip_trials_binned') }}
union all
select
    'raw' as scale,
    fits.repeat,
    fits.fold,
    trials.account_id,
    trials.group_index,
    trials.word,
    trials.threshold_index,
    trials.trial_kind,
    trials.score,
    trials.n_trials
from {{ ref('int_verification__trials_binned') }} as trials
inner join fits on trials.account_id = fits.account_id
