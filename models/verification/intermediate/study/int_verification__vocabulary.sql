with said as (
    select
        word,
        sum(case when kind = 'mimic' and split = 'dev' and not is_trial then n_clips else 0 end)
            as dev_mimics
    from {{ ref('int_verification__clip_groups') }}
    where word is not null
    group by word
)

-- The evaluated words come first, so that they keep their own `word_index`.
select
    said.word,
    said.dev_mimics,
    cast(row_number() over (order by words.word_index nulls last, said.word) - 1 as bigint)
        as word_index
from said
left join {{ ref('int_verification__words') }} as words on said.word = words.word
