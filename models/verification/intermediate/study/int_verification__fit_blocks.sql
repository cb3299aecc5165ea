{{ config(materialized='ephemeral') }}

{% set fit = ['fit_index', 'repeat', 'fold', 'untaught_index'] %}

with accounts as (
    select * from {{ ref('int_verification__accounts') }}
),

folds as (
    select
        dealt.repeat,
        dealt.fold,
        accounts.account_index
    from {{ ref('verification__folds') }} as dealt
    inner join accounts on dealt.account_id = accounts.account_id
),

-- `begins` lists the word and its extensions, whose mimics are not other_word trials.
words as (
    select
        evaluated.word_index,
        evaluated.is_main_word,
        array_agg(said.word_index) as begins
    from {{ ref('int_verification__words') }} as evaluated
    inner join {{ ref('int_verification__vocabulary') }} as said
        on {{ cutline.trial_kind("'mimic'", 'said.word', 'evaluated.word') }} <> 'other_word'
    group by evaluated.word_index, evaluated.is_main_word
),

blocks as (
    select {{ cutline.share_out() }} {{ cutline.pack(fit) }} as fits
    from {{ ref('int_verification__fits') }}
    group by {{ cutline.spread('repeat') }}
)

select
    blocks.fits,
    (select {{ cutline.pack(['account_index', 'split', 'is_counted']) }} from accounts) as accounts,
    (select {{ cutline.pack(['repeat', 'fold', 'account_index']) }} from folds) as folds,
    (select {{ cutline.pack(['word_index', 'is_main_word', 'begins']) }} from words) as words,
    (
        select array_agg(distinct policies.scale)
        from {{ ref('int_verification__policies') }} as policies
    ) as scales
from blocks
cross join {{ ref('int_verification__design') }} as design
where not design.has_trials
