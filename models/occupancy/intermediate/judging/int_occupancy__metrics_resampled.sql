{{ config(materialized='view') }}

-- Resampling holds its events in memory, and two statements halve the peak.
select * from {{ ref('int_occupancy__network_resampled') }}
union all
select * from {{ ref('int_occupancy__routes_resampled') }}
