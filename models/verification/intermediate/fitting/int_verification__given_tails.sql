{% set negatives = ref('int_verification__given_negatives') %}

with held_out as (
    select
        fits.fit_index,
        accounts.account_index
    from {{ ref('int_verification__fits') }} as fits
    inner join {{ ref('verification__folds') }} as folds
        on fits.repeat = folds.repeat and fits.fold = folds.fold
    inner join {{ ref('int_verification__accounts') }} as accounts
        on folds.account_id = accounts.account_id
),

dev_steps as (
    select
        threshold_index,
        step,
        min(score) as score,
        sum(weight) as weight,
        count(*) as n_trials
    from {{ negatives }}
    group by threshold_index, step
),

held_out_steps as (
    select
        fit_index,
        threshold_index,
        step,
        sum(weight) as weight,
        count(*) as n_trials
    from {{ negatives }}
    inner join held_out using (account_index)
    group by fit_index, threshold_index, step
),

steps as (
    select
        fit_index,
        threshold_index,
        step,
        dev_steps.score,
        dev_steps.weight - coalesce(held_out_steps.weight, 0) as weight
    from dev_steps
    cross join {{ ref('int_verification__fits') }}
    left join held_out_steps using (fit_index, threshold_index, step)
    where dev_steps.n_trials > coalesce(held_out_steps.n_trials, 0)
),

spans as (
    select
        *,
        ((sum(weight) over ranked) - weight) / sum(weight) over fit as far_before,
        (sum(weight) over ranked + coalesce(lead(weight) over ranked, 0)) / sum(weight) over fit
            as far_after_next
    from steps
    window
        fit as (partition by fit_index, threshold_index),
        ranked as (partition by fit_index, threshold_index order by step)
),

targets as (select distinct target_far from {{ ref('int_verification__policies') }}),

highest as (select max(target_far) as target_far from targets),

-- A threshold lies in the step that crosses its target, or is the last score of the one before.
opened as (
    select distinct
        spans.fit_index,
        spans.threshold_index,
        spans.step
    from spans
    inner join targets
        on targets.target_far between spans.far_before - 1e-8 and spans.far_after_next + 1e-8
)

-- The steps below every target count as one.
select
    fit_index,
    threshold_index,
    min(spans.score) as score,
    sum(spans.weight) as weight
from spans
left join opened using (fit_index, threshold_index, step)
cross join highest
where opened.step is null
group by
    fit_index, threshold_index, case when spans.far_before <= highest.target_far then step end
union all
select
    fit_index,
    threshold_index,
    negatives.score,
    sum(negatives.weight) as weight
from opened
inner join {{ negatives }} as negatives using (threshold_index, step)
left join held_out using (fit_index, account_index)
where held_out.account_index is null
group by fit_index, threshold_index, negatives.score
