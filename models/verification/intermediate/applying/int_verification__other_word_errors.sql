-- An account's trials move together, over words and repeats, so each account is one observation.
with trials as (
    select
        scale,
        fit_index,
        account_id,
        threshold_index,
        score,
        sum(n_trials) as n_trials
    from {{ ref('int_verification__held_out_trials') }}
    where repeat > 0 and trial_kind = 'other_word'
    group by all
),

judged as ({{ cutline.judged_trials('trials', ref('int_verification__thresholds_fitted')) }}),

by_account as (
    select
        policy_number,
        account_id,
        cast(sum(n_trials) as double) as n_trials,
        cast(sum(n_accepted) as double) as n_accepted
    from judged
    group by policy_number, account_id
),

residuals as (
    select
        policy_number,
        n_trials,
        n_accepted - n_trials * {{ cutline.ratio(
            'sum(n_accepted) over (partition by policy_number)',
            'sum(n_trials) over (partition by policy_number)'
        ) }} as residual
    from by_account
)

select
    policies.scale,
    policies.scope,
    policies.target_far,
    {{ cutline.ratio(
        'stddev_samp(residuals.residual) * sqrt(count(*))', 'sum(residuals.n_trials)'
    ) }} as standard_error
from residuals
inner join {{ ref('int_verification__policies') }} as policies
    on residuals.policy_number = policies.policy_number
group by policies.scale, policies.scope, policies.target_far
