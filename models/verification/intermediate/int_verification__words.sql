{% set clip_groups = ref('int_verification__clip_groups') %}
{% set main_words = cutline.setting('main_words') %}
{% set named_words = cutline.values_of(main_words or [], 'word', 'text') %}

{% set evaluated_words %}
select
    word,
    sum(case when kind = 'mimic' then n_clips else 0 end) as dev_positives
from {{ clip_groups }}
where split = 'dev' and word is not null
group by word
having bool_or(kind = 'reference' or is_trial)
{% endset %}

{% set unknown_main_word %}
select 'Setting main_words names "' || word || '", which dev has no reference or trial for.'
from ({{ named_words }}) as named
where
    word not in (select evaluated.word from ({{ evaluated_words }}) as evaluated)
    and exists (select 1 from {{ clip_groups }})
{% endset %}
{{ cutline.refuse_if(unknown_main_word) }}

with evaluated as ({{ evaluated_words }}),

named as ({{ named_words }}),

marked as (
    select
        word,
        dev_positives,
        cast(row_number() over (order by word) - 1 as bigint) as word_index,
        case
            when {{ cutline.literal(main_words is none) }}
                then row_number() over (order by dev_positives desc, word asc) <= 4
            else word in (select named.word from named)
        end as is_main_word
    from evaluated
)

select
    *,
    case when is_main_word then word_index else -1 end as threshold_index
from marked
