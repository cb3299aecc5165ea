{% set clips = ref('stg_verification__clips') %}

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
        {{ cutline.setting('mfcc') }}
    )) as window_key
from {{ clips }} as clips
inner join files on clips.path = files.path
