{{ config(materialized='view') }}

select
    *,
    outcome = 'point' as is_point,
    case when ends_full then n_pairs else 0 end as n_full
from {{ ref('int_occupancy__pairs_counted') }}
where outcome in ('point', 'interval')
