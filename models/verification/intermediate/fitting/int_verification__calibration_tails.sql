with targets as (
    select array_agg(distinct target_far) as targets from {{ ref('int_verification__policies') }}
),

tails as (
    select
        {{ cutline.no_broadcast('study_block') }}
        {{ cutline.unpack(
            'cutline_calibration_tails(targets.targets, ' ~ cutline.study_arguments() ~ ')'
        ) }} as r
    from {{ ref('int_verification__fit_blocks') }} as fit_blocks
    cross join {{ ref('int_verification__study_block') }} as study_block
    cross join targets
)

select
    r.scale,
    r.fit_index,
    r.word_index as threshold_index,
    r.trial_kind,
    r.counted_in as account_index,
    r.score,
    r.n_trials
from tails
