with dealt as (
    select
        folds.repeat,
        folds.fold,
        count(*) as n_accounts,
        count(*) filter (where accounts.is_counted) as n_counted,
        count(*) filter (where accounts.split <> 'dev') as n_strangers
    from {{ ref('verification__folds') }} as folds
    inner join {{ ref('int_verification__accounts') }} as accounts
        on folds.account_id = accounts.account_id
    group by folds.repeat, folds.fold
)

select dealt.repeat
from dealt
cross join {{ ref('int_verification__design') }} as design
group by dealt.repeat
having
    sum(dealt.n_accounts) <> max(design.n_dev_accounts)
    or count(*) <> {{ cutline.setting('folds') }}
    or sum(dealt.n_strangers) > 0
    or max(dealt.n_accounts) - min(dealt.n_accounts) > 1
    or max(dealt.n_counted) - min(dealt.n_counted) > 1
