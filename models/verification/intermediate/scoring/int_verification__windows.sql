{% set clips = ref('stg_verification__clips') %}

{% set incomplete_clips %}
    select
        source_file,
        source_row,
        origin || case
            when kind = 'new' and word is null
                then ': word is blank; a new clip needs the word that it is judged against.'
            when path is null and features is null
                and not exists (select 1 from {{ ref('stg_verification__pair_scores') }})
                then ': it has neither a path nor features. Give one, or add a pair_scores input.'
        end as problem
    from {{ clips }}
{% endset %}
{{ cutline.refuse_first(incomplete_clips) }}

with paths as (
    select {{ cutline.share_out() }} path
    from {{ clips }}
    where path is not null
    group by path
),

files as (
    select
        path,
        {{ cutline.text('cutline_file_fingerprint(path)') }} as file_fingerprint
    from paths
)

select
    clips.clip_id,
    clips.path,
    clips.start_s,
    clips.end_s,
    clips.source_file,
    clips.source_row,
    clips.origin,
    -- A file that cannot be read has no fingerprint, so it is never in the cache and is refused.
    md5(concat_ws(
        '|',
        coalesce(files.file_fingerprint, clips.path),
        {{ cutline.text('coalesce(clips.start_s, 0)') }},
        {{ cutline.text('coalesce(clips.end_s, -1)') }},
        {{ cutline.literal(tojson(cutline.setting('mfcc'))) }}
    )) as window_key
from {{ clips }} as clips
inner join files on clips.path = files.path
