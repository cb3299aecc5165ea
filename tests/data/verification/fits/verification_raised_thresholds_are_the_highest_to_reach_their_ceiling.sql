with kept as (
    select
        max(points.recall_ceiling) as recall_ceiling,
        sum(tails.n_trials) as n_trials,
        sum(case when tails.score >= fitted.threshold then tails.n_trials else 0 end) as n_from,
        sum(case when tails.score > fitted.threshold then tails.n_trials else 0 end) as n_above
    from {{ ref('verification__thresholds') }} as fitted
    inner join {{ ref('verification__operating_points') }} as points
        using (scale, scope, target_far)
    inner join {{ ref('int_verification__fits') }} as fits on fitted.repeat = fits.repeat
    left join {{ ref('int_verification__words') }} as words on fitted.fitted_on = words.word
    left join {{ ref('int_verification__calibration_tails') }} as tails
        on
            fits.fit_index = tails.fit_index
            and coalesce(words.word_index, -1) = tails.threshold_index
            and fitted.fitted_kind = tails.trial_kind
    where fitted.repeat = 0 and fitted.fitted_kind = 'positive'
    group by fitted.scope, fitted.target_far, fitted.word
)

select * from kept
where not coalesce(recall_ceiling * n_trials - 1e-6 between n_above and n_from, false)
