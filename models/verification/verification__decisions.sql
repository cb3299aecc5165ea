with new_clips as (
    select
        clip_id,
        account_id,
        word,
        exclusion
    from {{ ref('int_verification__clips_judged') }}
    where kind = 'new'
),

final_fit as (
    select chosen.*
    from {{ ref('int_verification__thresholds_chosen') }} as chosen
    inner join {{ ref('int_verification__fits') }} as fits on chosen.fit_index = fits.fit_index
    where fits.repeat = 0
),

own as (
    select distinct
        account_id,
        word
    from {{ ref('int_verification__references') }}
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
        when final_fit.threshold is null then 'no_policy'
        when words.word is null and own.word is null then 'word_without_dev_reference'
        when scores.score is null then 'empty_set_or_cohort'
    end as reason
from new_clips
left join {{ ref('int_verification__words') }} as words on new_clips.word = words.word
left join own on new_clips.account_id = own.account_id and new_clips.word = own.word
-- A word that only the account has recorded takes the common threshold.
left join final_fit on coalesce(words.threshold_index, -1) = final_fit.threshold_index
left join scores on new_clips.clip_id = scores.clip_id and final_fit.scale = scores.scale
