{% set clip_groups = ref('int_verification__clip_groups') %}

with set_seeds as (
    {{ cutline.one_to_setting('set_seeds', 'set_seed') }}
),

-- Set seed 0 is the order in service, by which new clips are decided.
sets as (
    select
        set_seeds.set_seed,
        asking.account_id,
        words.word
    from (
        select distinct account_id from {{ clip_groups }}
        where kind not in ('reference', 'new') and not is_trial
    ) as asking
    cross join {{ ref('int_verification__words') }} as words
    cross join set_seeds
    union all
    select distinct
        0 as set_seed,
        account_id,
        word
    from {{ clip_groups }}
    where kind = 'new'
),

candidates as (
    select
        sets.set_seed,
        accounts.account_index,
        said.word_index,
        refs.reference_index,
        refs.account_id as lender_id,
        refs.account_id = sets.account_id as is_own,
        case
            when sets.set_seed = 0
                then {{ cutline.draw_in_service('sets.account_id', 'refs.reference_id') }}
            else {{ cutline.seeded_order(
                'set', ['sets.set_seed', 'sets.account_id', 'refs.reference_id']
            ) }}
        end as draw
    from sets
    inner join {{ ref('int_verification__references') }} as refs on sets.word = refs.word
    inner join {{ ref('int_verification__vocabulary') }} as said on sets.word = said.word
    inner join {{ ref('int_verification__accounts') }} as accounts
        on sets.account_id = accounts.account_id
    where
        refs.account_id = sets.account_id
        or (refs.split = 'dev' and {{ cutline.setting('max_pooled_per_account') }} > 0)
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
