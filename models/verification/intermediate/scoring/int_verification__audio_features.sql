{{ config(materialized='cutline_cache', meta={
    'key': 'window_key',
    'keys_from': 'int_verification__windows',
    'columns': [
        ['window_key', 'string'], ['exclusion', 'string'], ['fingerprint', 'int64'],
        ['n_frames', 'int64'], ['n_dimensions', 'int64'], ['sample_fingerprint', 'int64'],
        ['frames', 'binary'],
    ],
}) }}

with new_windows as (
    select * from {{ ref('int_verification__windows') }}
    where window_key not in (select known.window_key from {{ cutline.own_table() }} as known)
    qualify row_number() over (partition by window_key order by source_file, source_row) = 1
),

files as (
    select
        path,
        count(*) as n_windows,
        {{ cutline.pack(['window_key', 'start_s', 'end_s', 'origin']) }} as windows
    from new_windows
    group by path
),

queued as (
    select
        {{ cutline.share_out() }}
        path,
        windows,
        cast(sum(n_windows) over (order by path) - n_windows as bigint) as n_before,
        cast(sum(n_windows) over () as bigint) as n_all
    from files
),

extracted as (
    select
        {{ cutline.unpack(
            'cutline_audio_features(path, windows, ' ~ cutline.setting('frames_json')
            ~ ', n_before, n_all)'
        ) }} as clip
    from queued
)

select clip.*
from extracted
