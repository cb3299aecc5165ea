{{ config(materialized='view') }}

with blocks as (
    select result.usage from {{ ref('int_verification__calibration_blocks') }}
    union all
    select result.usage from {{ ref('int_verification__held_out_blocks') }}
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
