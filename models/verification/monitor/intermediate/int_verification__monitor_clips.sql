-- The study's references are in the policy already, and are not enrolled again.
select
    clips.clip_id,
    clips.kind,
    study.mark is not null as is_of_study
from {{ ref('stg_verification__clips') }} as clips
left join {{ ref('int_verification__clip_contents') }} as contents
    on clips.clip_id = contents.clip_id
left join {{ ref('frozen_verification__marks') }} as study
    on {{ cutline.clip_mark('clips', 'contents') }} = study.mark
where clips.kind <> 'new'
