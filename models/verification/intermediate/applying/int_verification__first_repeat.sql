{{ config(materialized='view') }}

-- The scores that a guarantee reads are not rounded. A user's trials are the same in every repeat.
with trials as (
    select
        scale,
        account_id,
        trial_kind,
        score,
        n_trials
    from {{ ref('int_verification__clip_trials_binned') }}
    where repeat = 1
    union all
    select
        'raw' as scale,
        account_id,
        {{ cutline.trial_kind('kind', 'word', 'word') }} as trial_kind,
        score,
        1 as n_trials
    from {{ ref('stg_verification__trials') }}
    where split = 'dev'
)

select trials.*
from trials
inner join {{ ref('int_verification__accounts') }} as accounts
    on trials.account_id = accounts.account_id
where trials.trial_kind = 'positive' or (trials.trial_kind = 'non_speech' and accounts.is_counted)
