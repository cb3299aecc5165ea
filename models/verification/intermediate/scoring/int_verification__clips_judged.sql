{% set clips = ref('stg_verification__clips') %}
{% set contents = ref('int_verification__clip_contents') %}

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
    from {{ clips }} as clips
    left join {{ contents }} as contents on clips.clip_id = contents.clip_id
),

sounds_judged as (
    select
        clip_id,
        account_id,
        kind,
        word,
        split,
        case
            when sample_fingerprint is not null and copy_number > 1 then 'repeated'
            else exclusion
        end as exclusion
    from copies_numbered
),

evaluated_words as (
    select distinct word
    from sounds_judged
    where kind = 'reference' and split = 'dev' and exclusion is null
)

select
    clips.clip_id,
    clips.account_id,
    clips.kind,
    clips.word,
    clips.split,
    case
        when clips.exclusion is not null then clips.exclusion
        when clips.kind = 'reference' and words.word is null then 'word_without_dev_reference'
    end as exclusion
from sounds_judged as clips
left join evaluated_words as words on clips.word = words.word
