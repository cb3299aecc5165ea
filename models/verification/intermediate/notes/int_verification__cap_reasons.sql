{# With 8 simulated words, a third of studies were over the cap on fresh words. #}
{% set enough_words = 16 %}

with chosen as (
    select
        *,
        {{ cutline.policy_name() }} as policy_name
    from {{ ref('verification__operating_points') }}
    where is_chosen
),

checks as (select * from {{ ref('verification__limit_checks') }}),

untaught as (
    select count(*) as n_words from {{ ref('verification__untaught_words') }}
    where untaught_word <> '(all)' and taken_for = '(all)'
)

select
    case when status = 'broken' then 1 else 8 end as precedence,
    status,
    {{ cutline.note(
        "setting || '_' || case when n_accounts = 0 then 'unmeasured' else status end",
        subject="replace(split, '_', '-')",
        detail=cutline.percent_text(
            "case when status = 'broken' then ci_lower else coalesce(ci_upper, 1) end"
        ),
        estimate='estimate', limit_value='limit_value', n_affected='n_accounts'
    ) }}
from checks
where status = 'broken' or (status = 'unconfirmed' and split = 'test')
union all
select
    5 as precedence,
    'unconfirmed' as status,
    {{ cutline.note("'pinned_policy'", subject='policy_name') }}
from chosen
where not is_qualified
union all
select
    6 as precedence,
    'unconfirmed' as status,
    {{ cutline.note("'untaught_words_unmeasured'") }}
from chosen
where other_word_cap < 1 and untaught_word_far is null and scale = 'top3_contrast'
union all
-- Test accounts say the same words as dev, so only enough words can confirm a ceiling.
select
    9 as precedence,
    'unconfirmed' as status,
    {{ cutline.note("'few_untaught_words'", n_affected='n_words', n_total=enough_words) }}
from chosen
cross join untaught
where recall_ceiling is not null and n_words < {{ enough_words }}
union all
select
    7 as precedence,
    'unconfirmed' as status,
    {{ cutline.note("'no_test'") }}
from chosen
where 'test' not in (select checks.split from checks)
