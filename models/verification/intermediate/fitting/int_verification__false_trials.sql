{% set sample = 'scale, fit_index, threshold_index, trial_kind' %}

-- The cap on non_speech is about accounts, so each account's trials weigh 1 in all. The cap on
-- other words is pooled, so each trial weighs 1.
with weighed as (
    select
        {{ sample }},
        score,
        case
            when trial_kind = 'other_word' then n_trials
            else {{ cutline.ratio(
                'n_trials', 'sum(n_trials) over (partition by ' ~ sample ~ ', account_index)'
            ) }}
        end as weight,
        {{ cutline.ratio(
            'n_trials', 'sum(n_trials) over (partition by ' ~ sample ~ ', account_index)'
        ) }} as account_share
    from {{ ref('int_verification__calibration_tails') }}
)

select
    {{ sample }},
    score,
    sum(weight) as weight,
    sum(account_share) as account_share
from weighed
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
