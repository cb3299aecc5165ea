-- The verdict takes the row with the lowest precedence.
select * from {{ ref('int_verification__cap_reasons') }}
union all
select * from {{ ref('int_verification__rate_reasons') }}
union all
select
    10 as precedence,
    'holds' as status,
    {{ cutline.note(
        "case when untaught_word_far is null then 'holds' else 'holds_with_words' end",
        estimate='untaught_word_far'
    ) }}
from {{ ref('verification__operating_points') }}
where is_chosen
