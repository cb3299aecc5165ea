with copies_numbered as (
    select
        clips.clip_id,
        clips.account_id,
        clips.kind,
        clips.word,
        clips.split,
        contents.exclusion,
        contents.sample_fingerprint,
        -- A reference is the copy kept, and a new clip never displaces a labelled one.
        row_number() over (
            partition by clips.account_id, contents.sample_fingerprint
            order by clips.kind <> 'reference', clips.kind = 'new', clips.clip_id
        ) as copy_number
    from {{ ref('stg_verification__clips') }} as clips
    left join {{ ref('int_verification__clip_contents') }} as contents
        on clips.clip_id = contents.clip_id
)

select
    clip_id,
    account_id,
    kind,
    word,
    split,
    case
        -- A new clip counts in no figure, and one recording may be checked against several words.
        when sample_fingerprint is not null and copy_number > 1 and kind <> 'new' then 'repeated'
        else exclusion
    end as exclusion
from copies_numbered
