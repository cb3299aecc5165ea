with new_clips as (
    select
        clip_id,
        word,
        exclusion
    from {{ ref('int_verification__clips_judged') }}
    where kind = 'new'
),

final_fit as (
    select * from {{ ref('int_verification__thresholds_chosen') }}
    where repeat = 0
),

unpacked as (
    select {{ cutline.unpack('result.new_clips') }} as r
    from {{ ref('int_verification__held_out_blocks') }}
),

scores as (
    select
        r.clip_id,
        r.scale,
        r.score
    from unpacked
)

select
    new_clips.clip_id,
    new_clips.word,
    scores.score,
    final_fit.threshold,
    scores.score >= final_fit.threshold as is_accepted,
    case
        when new_clips.exclusion is not null then new_clips.exclusion
        when words.word is null then 'word_without_dev_reference'
        when final_fit.threshold is null then 'no_policy'
        when scores.score is null then 'empty_set_or_cohort'
    end as reason
from new_clips
left join {{ ref('int_verification__words') }} as words on new_clips.word = words.word
left join final_fit on words.threshold_index = final_fit.threshold_index
left join scores on new_clips.clip_id = scores.clip_id and final_fit.scale = scores.scale
