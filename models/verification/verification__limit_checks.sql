{% set level = cutline.setting('confidence') %}
{% set rates = ref('int_verification__chosen_rates') %}

with chosen as (
    select * from {{ ref('verification__operating_points') }}
    where is_chosen
),

-- The cap on FAR limits the share of counted accounts that are over it.
accounts as (
    select
        case when split = 'dev' then 'held_out' else split end as checked_split,
        count(*) filter (where is_over_cap) as n_over,
        count(is_over_cap) as n_accounts
    from {{ ref('verification__accounts') }}
    where split <> 'new'
    group by split
),

other_words as (
    select
        split,
        {{ cutline.rate_sums('accepted_share', 'trial_share', 'n_clips') }}
    from {{ rates }}
    where word = '(all)' and trial_kind = 'other_word'
    group by split
),

checks as (
    select
        accounts.checked_split as split,
        'far_cap' as setting,
        1 - chosen.cap_percentile as limit_value,
        {{ cutline.ratio('accounts.n_over', 'accounts.n_accounts') }} as estimate,
        {{ cutline.clopper_pearson_lower('accounts.n_over', 'accounts.n_accounts', level) }}
            as ci_lower,
        {{ cutline.clopper_pearson_upper('accounts.n_over', 'accounts.n_accounts', level) }}
            as ci_upper,
        accounts.n_accounts
    from accounts
    cross join chosen
    union all
    select
        accounts.checked_split as split,
        'other_word_cap' as setting,
        chosen.other_word_cap as limit_value,
        {{ cutline.ratio('hits', 'hits + misses') }} as estimate,
        {{ cutline.rate_lower(level) }} as ci_lower,
        {{ cutline.rate_upper(level) }} as ci_upper,
        coalesce(other_words.n_clusters, 0) as n_accounts
    from accounts
    cross join chosen
    left join other_words on accounts.checked_split = other_words.split
    where
        chosen.other_word_cap < 1
        and (select count(anywhere.split) from other_words as anywhere) > 0
)

select
    *,
    {{ cutline.limit_status('ci_lower', 'ci_upper', cap='limit_value') }} as status
from checks
