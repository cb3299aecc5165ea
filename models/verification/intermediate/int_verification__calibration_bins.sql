{{ config(materialized='view') }}

with bins as (
    select {{ cutline.unpack('result.bins') }} as r
    from {{ ref('int_verification__calibration_blocks') }}
)

select
    r.scale,
    r.repeat,
    r.fold,
    r.word_index as threshold_index,
    r.score,
    r.account_trials,
    r.is_exact,
    r.n_trials
from bins
