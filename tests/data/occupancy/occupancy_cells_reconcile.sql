-- Each point and each interval adds a weight of 1 to the cells.
with pairs as (
    select
        coalesce(sum(case when outcome = 'point' then n_pairs end), 0) as n_points,
        coalesce(sum(case when outcome = 'interval' then n_pairs end), 0) as n_intervals
    from {{ ref('occupancy__pair_outcomes') }}
),

cells as (
    select
        coalesce(sum(point_count), 0) as point_count,
        coalesce(sum(interval_weight), 0) as interval_weight
    from {{ ref('occupancy__cells') }}
)

select *
from pairs
cross join cells
where
    pairs.n_points != cells.point_count
    or abs(pairs.n_intervals - cells.interval_weight) > 1e-9 * pairs.n_intervals
