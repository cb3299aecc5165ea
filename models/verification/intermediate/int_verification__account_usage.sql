{{ config(materialized='view') }}

with blocks as (
    select calibrated.result.usage
    from {{ ref('int_verification__calibration_blocks') }} as calibrated
    union all
    select held_out.result.usage from {{ ref('int_verification__held_out_blocks') }} as held_out
),

uses as (select {{ cutline.unpack('usage') }} as r from blocks)

select
    r.repeat,
    r.fold,
    r.account_index,
    r.pooled,
    r.in_cohort,
    r.in_own_cohort,
    r.in_threshold
from uses
