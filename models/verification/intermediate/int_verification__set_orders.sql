with set_seeds as (
    {{ cutline.one_to_setting('set_seeds', 'set_seed') }}
),

candidates as (
    select
        set_seeds.set_seed,
        accounts.account_index,
        words.word_index,
        refs.reference_index,
        refs.account_id as lender_id,
        refs.account_id = accounts.account_id as is_own,
        {{ cutline.seeded_order(
            'set', ['set_seeds.set_seed', 'accounts.account_id', 'refs.reference_id']
        ) }} as draw
    from {{ ref('int_verification__references') }} as refs
    inner join {{ ref('int_verification__words') }} as words on refs.word = words.word
    cross join {{ ref('int_verification__accounts') }} as accounts
    cross join set_seeds
    where refs.split = 'dev' or refs.account_id = accounts.account_id
),

-- A fold removes whole accounts, so the limit on each lender is the same in every fold.
within_limit as (
    select *
    from candidates
    qualify
        row_number() over (
            partition by set_seed, account_index, word_index, lender_id
            order by draw, reference_index
        ) <= {{ cutline.setting('max_pooled_per_account') }}
        or is_own
)

select
    word_index,
    account_index,
    set_seed,
    reference_index,
    cast(row_number() over (
        partition by set_seed, account_index, word_index
        order by is_own desc, draw asc, reference_index asc
    ) as bigint) as place
from within_limit
