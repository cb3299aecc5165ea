-- The kernel tallies each account that it puts in a pool, a cohort or a threshold.
select uses.*
from {{ ref('int_verification__account_usage') }} as uses
inner join {{ ref('int_verification__accounts') }} as accounts
    on uses.account_index = accounts.account_index
left join {{ ref('verification__folds') }} as folds
    on uses.repeat = folds.repeat and accounts.account_id = folds.account_id
where
    accounts.split <> 'dev'
    or uses.fold = folds.fold
    or (uses.in_threshold > 0 and not accounts.is_counted)
