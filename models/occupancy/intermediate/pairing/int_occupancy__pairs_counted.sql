{{ config(materialized='view') }}

-- Cells, transitions and slices all follow from these counts.
select
    kinds.*,
    counts.service_date,
    counts.band_number,
    counts.is_pm,
    counts.n_polls as n_pairs,
    counts.total_seats
from {{ ref('int_occupancy__polls_counted') }} as counts
inner join {{ ref('int_occupancy__kinds_judged') }} as kinds
    on counts.route_number = kinds.route_number and counts.kind = kinds.kind
