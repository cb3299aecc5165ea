-- A threshold is fitted on dev accounts outside the fold, and on non_speech only of counted ones.
select tails.*
from (
    select distinct
        fit_index,
        trial_kind,
        account_index
    from {{ ref('int_verification__calibration_tails') }}
) as tails
inner join {{ ref('int_verification__fits') }} as fits on tails.fit_index = fits.fit_index
inner join {{ ref('int_verification__accounts') }} as accounts
    on tails.account_index = accounts.account_index
left join {{ ref('verification__folds') }} as folds
    on fits.repeat = folds.repeat and accounts.account_id = folds.account_id
where
    accounts.split <> 'dev'
    or fits.fold = folds.fold
    or (tails.trial_kind = 'non_speech' and not accounts.is_counted)
