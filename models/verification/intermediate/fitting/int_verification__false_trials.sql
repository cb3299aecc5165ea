{% set sample = 'scale, fit_index, threshold_index, trial_kind' %}

-- The cap on non_speech is about accounts, so each account's trials weigh 1 in all. The cap on
-- other words is pooled, so each trial weighs 1.
select
    {{ sample }},
    score,
    sum(case when trial_kind = 'other_word' then n_trials else account_share end) as weight,
    sum(account_share) as account_share
from {{ ref('int_verification__calibration_tails') }}
where trial_kind <> 'positive'
group by {{ sample }}, score
union all
select
    'raw' as scale,
    fit_index,
    threshold_index,
    'non_speech' as trial_kind,
    score,
    weight,
    weight as account_share
from {{ ref('int_verification__given_tails') }}
