{{ config(materialized='view') }}

with uses as (
    select {{ cutline.unpack('result.usage') }} as r
    from {{ ref('int_verification__calibration_blocks') }}
    union all
    select {{ cutline.unpack('result.usage') }} as r
    from {{ ref('int_verification__held_out_blocks') }}
)

select
    r.repeat,
    r.fold,
    r.account_index,
    r.pooled,
    r.in_cohort,
    r.in_own_cohort,
    r.in_threshold
from uses
