{% set fit = ['scale', 'repeat', 'fold', 'threshold_index'] %}

-- With each account's trials weighing 1 in all, the false positive rate is the accounts' mean FAR.
with negatives as (
    select
        {{ fit | join(', ') }},
        score,
        false as is_positive,
        {{ cutline.ratio('n_trials', 'account_trials') }} as weight
    from {{ ref('int_verification__calibration_bins') }}
),

counts as ({{ cutline.threshold_counts('negatives', fit) }}),

curves as (
    select
        {{ fit | join(', ') }},
        {{ cutline.ratio('fp', 'fp + tn') }} as mean_far,
        fp + tn as n_accounts,
        least(
            threshold,
            {{ cutline.next_up(
                'max(case when negatives > 0 then threshold end) over (partition by '
                ~ fit | join(', ') ~ ')'
            ) }}
        ) as threshold
    from counts
),

targets as (select distinct target_far from {{ ref('int_verification__policies') }}),

fitted as (
    select
        {{ fit | join(', ') }},
        targets.target_far,
        min(curves.threshold) as threshold,
        max(curves.mean_far) as calibration_far,
        cast(round(max(curves.n_accounts)) as bigint) as n_accounts
    from curves
    inner join targets on {{ cutline.at_most('curves.mean_far', 'targets.target_far') }}
    group by {{ fit | join(', ') }}, targets.target_far
),

slots as (
    select threshold_index from {{ ref('int_verification__words') }}
    union distinct
    select -1 as threshold_index
)

-- A slot takes its own fit where the scope allows one and its word had trials; else the common fit.
select
    policies.policy_number,
    fitted.scale,
    policies.scope,
    fitted.target_far,
    fitted.repeat,
    fitted.fold,
    slots.threshold_index,
    fitted.threshold_index as fitted_index,
    fitted.threshold,
    fitted.calibration_far,
    fitted.n_accounts,
    fitted.scale = 'tnorm' and fitted.threshold > 1 as is_saturated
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
            fitted.scale, policies.scope, fitted.target_far, fitted.repeat, fitted.fold,
            slots.threshold_index
        order by fitted.threshold_index desc
    ) = 1
