with repeats as (
    {{ cutline.one_to_setting('repeats', 'repeat') }}
),

-- One queue of the four strata, so that each is dealt on from where the last one stopped.
queued as (
    select
        repeats.repeat,
        accounts.account_id,
        row_number() over (
            partition by repeats.repeat
            order by
                accounts.is_counted desc,
                accounts.has_enough_positives desc,
                {{ cutline.seeded_order('fold', ['repeats.repeat', 'accounts.account_id']) }} asc,
                accounts.account_id asc
        ) as place
    from {{ ref('int_verification__accounts') }} as accounts
    cross join repeats
    cross join {{ ref('int_verification__design') }} as design
    where accounts.split = 'dev' and design.can_fold
)

select
    repeat,
    account_id,
    cast((place - 1) % {{ cutline.setting('folds') }} + 1 as bigint) as fold
from queued
