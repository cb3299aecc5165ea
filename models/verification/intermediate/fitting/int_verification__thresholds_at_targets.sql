{% set sample = 'scale, fit_index, threshold_index, trial_kind' %}

with curves as (
    select
        {{ sample }},
        score,
        ((sum(weight) over ranked) - weight) / sum(weight) over whole as far_above,
        sum(weight) over ranked / sum(weight) over whole as far_from,
        lag(score) over ranked as score_above,
        lead(score) over ranked is null as is_lowest,
        cast(round(sum(account_share) over whole) as bigint) as n_accounts
    from {{ ref('int_verification__false_trials') }}
    window
        whole as (partition by {{ sample }}),
        ranked as (partition by {{ sample }} order by score desc)
),

targets as (select distinct target_far from {{ ref('int_verification__policies') }}),

-- The threshold is the score above the highest one that would break the target.
fitted as (
    select
        {{ sample }},
        targets.target_far,
        coalesce(curves.score_above, {{ cutline.next_up('curves.score') }}) as threshold,
        curves.far_above as calibration_far,
        curves.n_accounts
    from curves
    inner join targets
        on
            curves.far_above <= targets.target_far + 2e-9
            and (curves.far_from > targets.target_far + 1e-9 or curves.is_lowest)
    qualify row_number() over (partition by {{ sample }}, target_far order by score desc) = 1
),

slots as (
    select threshold_index from {{ ref('int_verification__words') }}
    union distinct
    select -1 as threshold_index
),

-- A slot takes its own fit where the scope allows one and its word had trials; else the common fit.
by_kind as (
    select
        policies.policy_number,
        fitted.scale,
        policies.scope,
        fitted.target_far,
        fitted.fit_index,
        slots.threshold_index,
        fitted.threshold_index as fitted_index,
        fitted.trial_kind as fitted_kind,
        fitted.threshold,
        fitted.calibration_far,
        fitted.n_accounts
    from fitted
    inner join {{ ref('int_verification__policies') }} as policies
        on fitted.scale = policies.scale and fitted.target_far = policies.target_far
    cross join slots
    where
        fitted.threshold_index = -1
        or (policies.scope = 'per_word' and fitted.threshold_index = slots.threshold_index)
    qualify
        row_number() over (
            partition by
                policies.policy_number, fitted.fit_index, slots.threshold_index, fitted.trial_kind
            order by fitted.threshold_index desc
        ) = 1
)

-- top3_contrast is fitted on two kinds of trial, and takes the higher threshold.
select
    *,
    scale = 'tnorm' and threshold > 1 as is_saturated
from by_kind
qualify
    row_number() over (
        partition by policy_number, fit_index, threshold_index
        order by threshold desc, fitted_kind asc
    ) = 1
