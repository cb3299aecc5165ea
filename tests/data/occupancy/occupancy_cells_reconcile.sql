-- Each point and each interval adds a weight of 1 to the cells, each point to a half hour, and each
-- prompt pair with seats at both ends to a chain.
with expected as (
    select
        sum(case when is_point then n_pairs else 0 end) as n_points,
        sum(case when is_point then n_full else 0 end) as n_points_full,
        sum(case when not is_point then n_pairs else 0 end) as n_intervals,
        sum(n_pairs) as n_pairs,
        sum(n_full) as n_full,
        sum(case when is_point then n_pairs end) as n_labels,
        sum(case when is_point then n_full end) as n_labels_full,
        sum(case when not is_long_gap and starts_full is not null then n_pairs end) as n_links
    from {{ ref('int_occupancy__evidence_counted') }}
),

cells as (
    select
        sum(point_count) as n_points,
        sum(point_full) as n_points_full,
        sum(interval_weight) as n_intervals
    from {{ ref('occupancy__cells') }}
),

half_hours as (
    select
        sum(n_labels) as n_labels,
        sum(n_full) as n_labels_full
    from {{ ref('occupancy__half_hours') }}
),

slices as (
    select
        sum(n_pairs) as n_pairs,
        sum(n_pairs * full_rate) as n_full
    from {{ ref('occupancy__diagnostics') }}
    where slice = 'all_evidence'
),

chains as (
    select sum(n_pairs) as n_links from {{ ref('occupancy__transitions') }}
),

found as (
    select * from cells cross join half_hours cross join slices cross join chains
)

{{ cutline.differing('expected', 'found', [], [
    'n_points', 'n_points_full', 'n_intervals', 'n_pairs', 'n_full', 'n_labels', 'n_labels_full',
    'n_links'
]) }}
