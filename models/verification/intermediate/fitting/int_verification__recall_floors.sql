with positives as (
    select
        fit_index,
        threshold_index as fitted_index,
        score,
        sum(n_trials) as n_trials,
        sum(account_share) as account_share
    from {{ ref('int_verification__calibration_tails') }}
    where trial_kind = 'positive'
    group by all
),

curves as (
    select
        fit_index,
        fitted_index,
        score,
        {{ cutline.floor_int(cutline.ratio(
            '100 * ((sum(n_trials) over ranked) - n_trials)', 'sum(n_trials) over whole'
        )) }} + 1 as first_percent,
        {{ cutline.floor_int(cutline.ratio(
            '100 * sum(n_trials) over ranked', 'sum(n_trials) over whole'
        )) }} as last_percent,
        cast(round(sum(account_share) over whole) as bigint) as n_accounts
    from positives
    window
        whole as (partition by fit_index, fitted_index),
        ranked as (partition by fit_index, fitted_index order by score desc)
),

samples as (
    select distinct
        fit_index,
        fitted_index
    from positives
),

-- As with false trials, a slot takes its own positives where the scope allows, else those of all.
slots as (
    select
        fitted.scope,
        fitted.fit_index,
        fitted.threshold_index,
        max(samples.fitted_index) as fitted_index
    from {{ ref('int_verification__thresholds_at_targets') }} as fitted
    inner join samples on fitted.fit_index = samples.fit_index
    where
        samples.fitted_index = -1
        or (fitted.scope = 'per_word' and fitted.threshold_index = samples.fitted_index)
    group by fitted.scope, fitted.fit_index, fitted.threshold_index
)

select * from slots
inner join curves using (fit_index, fitted_index)
where first_percent <= last_percent
