-- Each trial meets every policy, so the rates are grouped by numbers and not by names.
with trials as (
    select
        trials.*,
        trials.trial_kind = 'positive' as is_positive,
        accounts.account_index
    from {{ ref('int_verification__held_out_trials') }} as trials
    inner join {{ ref('int_verification__accounts') }} as accounts
        on trials.account_id = accounts.account_id
    where trials.repeat > 0 and trials.trial_kind in ('non_speech', 'positive')
),

judged as ({{ cutline.judged_trials('trials', ref('int_verification__thresholds_fitted')) }}),

rates as (
    select
        policy_number,
        repeat,
        account_index,
        {{ cutline.accept_rate('not is_positive') }} as far,
        {{ cutline.accept_rate('is_positive') }} as recall
    from judged
    group by policy_number, repeat, account_index
)

select
    policies.scale,
    policies.scope,
    policies.target_far,
    folds.repeat,
    folds.account_id,
    accounts.non_speech_clips,
    accounts.is_counted,
    rates.far,
    rates.recall
from {{ ref('verification__folds') }} as folds
inner join {{ ref('int_verification__accounts') }} as accounts
    on folds.account_id = accounts.account_id
cross join {{ ref('int_verification__policies') }} as policies
left join rates
    on
        policies.policy_number = rates.policy_number
        and folds.repeat = rates.repeat
        and accounts.account_index = rates.account_index
