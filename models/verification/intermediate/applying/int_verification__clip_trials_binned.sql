with unpacked as (
    select {{ cutline.unpack('result.counts') }} as r
    from {{ ref('int_verification__held_out_blocks') }}
),

counts as (
    select
        r.scale,
        r.fit_index,
        r.counted_in as group_index,
        r.word_index,
        r.score,
        cast(sum(r.n_trials) as bigint) as n_trials
    from unpacked
    group by r.scale, r.fit_index, r.counted_in, r.word_index, r.score
)

select
    counts.scale,
    counts.fit_index,
    fits.repeat,
    clip_groups.account_id,
    counts.group_index,
    words.word,
    words.threshold_index,
    {{ cutline.trial_kind('clip_groups.kind', 'clip_groups.word', 'words.word') }} as trial_kind,
    counts.score,
    counts.n_trials
from counts
inner join {{ ref('int_verification__fits') }} as fits on counts.fit_index = fits.fit_index
inner join {{ ref('int_verification__clip_groups') }} as clip_groups
    on counts.group_index = clip_groups.group_index
inner join {{ ref('int_verification__words') }} as words on counts.word_index = words.word_index
