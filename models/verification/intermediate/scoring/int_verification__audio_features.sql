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
        {{ cutline.share_out() }}
        path,
        {{ cutline.pack(['window_key', 'start_s', 'end_s', 'origin']) }} as windows
    from new_windows
    group by path
),

extracted as (
    select
        {{ cutline.unpack(
            'cutline_audio_features(path, windows, ' ~ cutline.setting('mfcc') ~ ')'
        ) }} as clip
    from files
)

select clip.*
from extracted
