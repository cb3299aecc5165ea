with unpacked as (
    select {{ cutline.unpack('result.counts') }} as r
    from {{ ref('int_verification__held_out_blocks') }}
),

counts as (
    select
        r.scale,
        r.repeat,
        r.fold,
        r.group_index,
        r.word_index,
        r.score,
        r.n_trials
    from unpacked
)

select
    counts.scale,
    counts.repeat,
    counts.fold,
    clip_groups.account_id,
    counts.group_index,
    words.word,
    words.threshold_index,
    {{ cutline.trial_kind('clip_groups.kind', 'clip_groups.word', 'words.word') }} as trial_kind,
    counts.score,
    counts.n_trials
from counts
inner join {{ ref('int_verification__clip_groups') }} as clip_groups
    on counts.group_index = clip_groups.group_index
inner join {{ ref('int_verification__words') }} as words on counts.word_index = words.word_index
