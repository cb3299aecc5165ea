with evaluated as (
    select
        word,
        sum(case when kind = 'mimic' then n_clips else 0 end) as dev_positives
    from {{ ref('int_verification__clip_groups') }}
    where split = 'dev' and word is not null
    group by word
    having bool_or(kind = 'reference' or is_trial)
),

named as ({{ cutline.setting_rows('main_words', 'word') }}),

marked as (
    select
        word,
        dev_positives,
        cast(row_number() over (order by word) - 1 as bigint) as word_index,
        case
            when {{ cutline.setting('main_words') }} is null
                then row_number() over (order by dev_positives desc, word asc) <= 4
            else word in (select named.word from named)
        end as is_main_word
    from evaluated
)

select
    *,
    case when is_main_word then word_index else -1 end as threshold_index
from marked
