{{ config(
    materialized='incremental',
    incremental_strategy='append',
    tags=['cache'],
    post_hook="{{ cutline.keep_only('window_key', ref('int_verification__windows')) }}"
) }}

{% set is_new -%}
    {{ 'window_key not in (select window_key from ' ~ this ~ ')' if is_incremental() else 'true' }}
{%- endset %}

{% set new_files -%}
    select {{ cutline.share_out() }}
        path,
        min(source_file) as source_file,
        min(source_row) as source_row,
        {{ cutline.pack(['window_key', 'start_s', 'end_s', 'origin']) }} as windows
    from (
        select * from {{ ref('int_verification__windows') }}
        where {{ is_new }}
        qualify row_number() over (partition by window_key order by source_file, source_row) = 1
    ) as new_windows
    group by path
{%- endset %}

{# Every header is read before any file is decoded. max() keeps the filter from calling it again. #}
{% set bad_headers %}
    select source_file, source_row, max(cutline_audio_problem(path, windows)) as problem
    from ({{ new_files }}) as files
    group by path, source_file, source_row
{% endset %}
{{ cutline.refuse_first(bad_headers, things='files') }}

{% set settings = cutline.literal(tojson(cutline.setting('mfcc'))) %}

with files as (
    {{ new_files }}
),

extracted as (
    select {{ cutline.unpack('cutline_audio_features(path, windows, ' ~ settings ~ ')') }} as clip
    from files
)

select clip.*
from extracted
