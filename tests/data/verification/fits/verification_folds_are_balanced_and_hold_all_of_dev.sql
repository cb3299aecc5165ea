with dealt as (
    select
        folds.repeat,
        folds.fold,
        count(*) as n_accounts,
        count(*) filter (where accounts.is_counted) as n_counted
    from {{ ref('verification__folds') }} as folds
    inner join {{ ref('int_verification__accounts') }} as accounts
        on folds.account_id = accounts.account_id
    where accounts.split = 'dev'
    group by folds.repeat, folds.fold
),

repeats as (
    select repeat
    from dealt
    cross join {{ ref('int_verification__design') }} as design
    where fold between 1 and {{ cutline.setting('folds') }}
    group by repeat
    having
        sum(dealt.n_accounts) = max(design.n_dev_accounts)
        and count(*) = {{ cutline.setting('folds') }}
        and max(dealt.n_accounts) - min(dealt.n_accounts) <= 1
        and max(dealt.n_counted) - min(dealt.n_counted) <= 1
)

select n_dev_accounts
from {{ ref('int_verification__design') }}
where
    can_fold
    and (
        (select count(*) from repeats) <> {{ cutline.setting('repeats') }}
        or (select count(*) from {{ ref('verification__folds') }})
        <> n_dev_accounts * {{ cutline.setting('repeats') }}
    )
