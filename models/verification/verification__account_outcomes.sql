with judged as (
    {{ cutline.judged_trials(
        ref('int_verification__held_out_trials'), ref('int_verification__thresholds_fitted')
    ) }}
),

rates as (
    select
        scale,
        scope,
        target_far,
        repeat,
        account_id,
        {{ cutline.accept_rate('non_speech') }} as far,
        {{ cutline.accept_rate('positive') }} as recall
    from judged
    where repeat > 0 and trial_kind in ('non_speech', 'positive')
    group by scale, scope, target_far, repeat, account_id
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
        policies.scale = rates.scale
        and policies.scope = rates.scope
        and policies.target_far = rates.target_far
        and folds.repeat = rates.repeat
        and folds.account_id = rates.account_id
