{{ config(materialized='view') }}

with places as (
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
),

fits as (
    select
        places.account_id,
        numbered.fit_index,
        numbered.repeat
    from places
    inner join {{ ref('int_verification__fits') }} as numbered
        on places.repeat = numbered.repeat and places.fold = numbered.fold
)

select
    scale,
    fit_index,
    repeat,
    account_id,
    group_index,
    word,
    threshold_index,
    trial_kind,
    score,
    n_trials
from {{ ref('int_verification__clip_trials_binned') }}
union all
select
    'raw' as scale,
    fits.fit_index,
    fits.repeat,
    trials.account_id,
    trials.group_index,
    trials.word,
    trials.threshold_index,
    trials.trial_kind,
    trials.score,
    trials.n_trials
from {{ ref('int_verification__trials_binned') }} as trials
inner join fits on trials.account_id = fits.account_id
