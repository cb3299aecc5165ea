-- Run by `cutline export`, on the study, which has clips or trials and never both.
with positives as (
    select score from {{ ref('stg_verification__trials') }}
    where kind = 'mimic'
)

select mark from ({{ cutline.score_marks('positives') }}) as sampled
union distinct
select {{ cutline.clip_mark('clips', 'contents') }} as mark
from {{ ref('stg_verification__clips') }} as clips
inner join {{ ref('int_verification__clip_contents') }} as contents
    on clips.clip_id = contents.clip_id
where clips.kind <> 'new' and contents.sample_fingerprint is not null
