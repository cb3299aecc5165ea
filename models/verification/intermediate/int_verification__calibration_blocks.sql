with negatives as (
    select
        accounts.account_index,
        trials.score,
        coalesce(words.word_index, -1) as word_index
    from {{ ref('stg_verification__trials') }} as trials
    inner join {{ ref('int_verification__accounts') }} as accounts
        on trials.account_id = accounts.account_id
    left join {{ ref('int_verification__words') }} as words on trials.word = words.word
    where trials.kind = 'non_speech' and accounts.split = 'dev' and accounts.is_counted
),

trial_block as (
    select
        {{ cutline.pack(['account_index', 'word_index', 'score']) }} as trials
    from negatives
)

select
    {{ cutline.no_broadcast('study_block') }}
    cutline_calibrate_clips(
        fit_blocks.main_words, fit_blocks.targets, {{ cutline.study_arguments() }}
    ) as result
from {{ ref('int_verification__fit_blocks') }} as fit_blocks
cross join {{ ref('int_verification__study_block') }} as study_block
where not fit_blocks.has_trials
union all
select
    {{ cutline.no_broadcast('trial_block') }}
    cutline_calibrate_trials(
        fit_blocks.main_words, fit_blocks.targets, {{ cutline.fit_arguments() }}, trial_block.trials
    ) as result
from {{ ref('int_verification__fit_blocks') }} as fit_blocks
cross join trial_block
where fit_blocks.has_trials
