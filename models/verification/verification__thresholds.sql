with words as (
    select
        word,
        threshold_index
    from {{ ref('int_verification__words') }}
    union all
    select
        '(all)' as word,
        -1 as threshold_index
)

select
    fitted.scale,
    fitted.scope,
    fitted.target_far,
    fits.repeat,
    fits.fold,
    words.word,
    fitted.threshold,
    case when fitted.fitted_index = -1 then '(all)' else words.word end as fitted_on,
    fitted.fitted_kind,
    fitted.calibration_far,
    fitted.n_accounts,
    fitted.is_saturated
from {{ ref('int_verification__thresholds_fitted') }} as fitted
inner join {{ ref('int_verification__fits') }} as fits on fitted.fit_index = fits.fit_index
inner join words on fitted.threshold_index = words.threshold_index
where fits.untaught_word is null and (fitted.scope = 'per_word' or words.word = '(all)')
