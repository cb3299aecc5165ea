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
        cutline_file_key(path, {{ cutline.setting('frames_json') }}) as file_key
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
    files.file_key is null as is_missing,
    md5(concat_ws(
        '|',
        coalesce(files.file_key, clips.path),
        {{ cutline.text('coalesce(clips.start_s, 0)') }},
        {{ cutline.text('coalesce(clips.end_s, -1)') }}
    )) as window_key
from {{ clips }} as clips
inner join files on clips.path = files.path
