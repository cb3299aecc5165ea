with unpacked as (
    select {{ cutline.unpack('result.untaught') }} as r
    from {{ ref('int_verification__calibration_blocks') }}
),

trials as (
    select
        r.scale,
        r.fit_index,
        r.counted_in as group_index,
        r.word_index,
        r.score,
        r.n_trials
    from unpacked
)

select
    trials.scale,
    trials.fit_index,
    trials.group_index,
    words.word,
    words.threshold_index,
    trials.score,
    trials.n_trials
from trials
inner join {{ ref('int_verification__fits') }} as fits on trials.fit_index = fits.fit_index
inner join {{ ref('int_verification__words') }} as words on trials.word_index = words.word_index
where {{ cutline.trial_kind("'mimic'", 'fits.untaught_word', 'words.word') }} = 'other_word'
