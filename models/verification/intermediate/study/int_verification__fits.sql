with folds as (
    select distinct
        repeat,
        fold
    from {{ ref('verification__folds') }}
),

-- Only top3_contrast learns from other words, so only it is fitted again without each of them.
untaught as (
    select
        word,
        word_index
    from {{ ref('int_verification__vocabulary') }}
    where
        dev_mimics > 0
        and 'top3_contrast' in (select scale from {{ ref('int_verification__policies') }})
    order by dev_mimics desc, word asc
    limit 20
),

fits as (
    select
        0 as repeat,
        0 as fold,
        {{ cutline.text('null') }} as untaught_word,
        -1 as untaught_index
    union all
    select
        repeat,
        fold,
        null as untaught_word,
        -1 as untaught_index
    from folds
    union all
    select
        folds.repeat,
        folds.fold,
        untaught.word as untaught_word,
        untaught.word_index as untaught_index
    from folds
    cross join untaught
    where folds.repeat = 1
)

select
    cast(row_number() over (order by untaught_index, repeat, fold) as bigint) as fit_index,
    *
from fits
where exists (select 1 from {{ ref('int_verification__policies') }})
