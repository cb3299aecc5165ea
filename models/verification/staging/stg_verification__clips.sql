{{ config(materialized='view') }}

select
    clip_id,
    account_id,
    kind,
    word,
    split,
    path,
    start_s,
    end_s,
    features,
    source_file,
    source_row,
    -- How a message names this clip. A table in a catalog has no row numbers.
    concat_ws(
        ', ', source_file, 'row ' || {{ cutline.text('source_row') }}, 'clip "' || clip_id || '"'
    ) as origin
from {{ cutline.input('clips') }}
