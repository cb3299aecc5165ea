with inputs as (
    select
        count(*) > 0 as has_input,
        coalesce(bool_or(is_trial), false) as has_trials,
        count(distinct case when split = 'dev' and kind = 'mimic' then word end) as n_spoken_words
    from {{ ref('int_verification__clip_groups') }}
),

words as (
    select
        count(*) as n_words,
        count(*) filter (where is_main_word) as n_main_words
    from {{ ref('int_verification__words') }}
),

accounts as (
    select
        count(*) filter (where split = 'dev') as n_dev_accounts,
        count(*) filter (where split = 'dev' and is_counted) as n_counted_accounts,
        coalesce(max(non_speech_clips) filter (where split = 'dev'), 0) as most_non_speech_clips,
        coalesce(sum(positive_clips) filter (where split = 'dev'), 0) as n_dev_positives,
        count(*) filter (where split = 'test') as n_test_accounts
    from {{ ref('int_verification__accounts') }}
)

select
    *,
    case when inputs.has_trials then 1 else {{ cutline.setting('set_seeds') }} end as set_seeds,
    accounts.n_counted_accounts > 0 and (inputs.has_trials or words.n_words > 0) as can_fit,
    not inputs.has_trials and words.n_words > 0 and inputs.n_spoken_words > 1 as can_contrast,
    accounts.n_dev_accounts >= {{ cutline.setting('folds') }} as can_fold
from inputs
cross join words
cross join accounts
