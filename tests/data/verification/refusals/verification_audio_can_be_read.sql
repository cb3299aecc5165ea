-- MFCCs take little longer than decoding, so they find a bad file as they go. A model must not
-- run for an hour before it meets one.
with files as (
    select
        {{ cutline.share_out() }}
        path,
        min(source_file) as source_file,
        min(source_row) as source_row,
        {{ cutline.pack(['window_key', 'start_s', 'end_s', 'origin']) }} as windows
    from {{ ref('int_verification__windows') }}
    where is_missing or {{ cutline.setting('encoder') }} <> 'mfcc'
    group by path
),

-- max() keeps the filter from calling it again.
checked as (
    select
        source_file,
        source_row,
        max(cutline_audio_problem(path, windows)) as problem
    from files
    group by path, source_file, source_row
)

{{ cutline.first_problem('checked', things='files') }}
