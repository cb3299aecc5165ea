{{ config(materialized='ephemeral') }}

with accounts as (
    select
        account_id,
        account_index,
        split,
        is_counted
    from {{ ref('int_verification__accounts') }}
),

folds as (
    select
        dealt.repeat,
        dealt.fold,
        accounts.account_index
    from {{ ref('verification__folds') }} as dealt
    inner join accounts on dealt.account_id = accounts.account_id
),

fits as (
    select
        repeat,
        fold
    from {{ ref('verification__folds') }}
    union distinct
    select
        0 as repeat,
        0 as fold
),

blocks as (
    select {{ cutline.share_out() }} {{ cutline.pack(['repeat', 'fold']) }} as fits
    from fits
    group by {{ cutline.spread('repeat') }}
)

select
    blocks.fits,
    design.has_trials,
    (select {{ cutline.pack(['account_index', 'split', 'is_counted']) }} from accounts) as accounts,
    (select {{ cutline.pack(['repeat', 'fold', 'account_index']) }} from folds) as folds,
    (
        select array_agg(words.word_index) from {{ ref('int_verification__words') }} as words
        where words.is_main_word
    ) as main_words,
    (
        select array_agg(distinct policies.target_far)
        from {{ ref('int_verification__policies') }} as policies
    ) as targets
from blocks
cross join {{ ref('int_verification__design') }} as design
where design.can_fit
