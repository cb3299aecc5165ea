with outcomes as (
    select * from {{ ref('int_classifier__segment_outcomes') }}
),

events as (
    select
        split_id,
        segment,
        'recall' as rate_name,
        cluster_id,
        n_events,
        positives * (1 - passed_share) as hits,
        positives as total
    from outcomes
    union all
    select
        split_id,
        segment,
        'block_precision' as rate_name,
        cluster_id,
        n_events,
        positives * blocked_share as hits,
        (positives + negatives) * blocked_share as total
    from outcomes
),

clusters as (
    select
        split_id,
        segment,
        rate_name,
        cluster_id,
        sum(n_events * hits) as hits,
        sum(n_events * total) as total,
        sum(n_events) as n_events,
        1 as copies
    from events
    where total > 0 and cluster_id is not null
    group by split_id, segment, rate_name, cluster_id
    union all
    select
        split_id,
        segment,
        rate_name,
        cluster_id,
        hits,
        total,
        1 as n_events,
        sum(n_events) as copies
    from events
    where total > 0 and cluster_id is null
    group by split_id, segment, rate_name, cluster_id, hits, total
),

intervals as (
    {{ cutline.rate_intervals(
        'clusters', ['split_id', 'segment', 'rate_name'], events='n_events', copies='copies'
    ) }}
)

select * from intervals
