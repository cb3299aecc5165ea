-- Where every model scored the same events in named clusters, the models' own replicates already
-- share their draws, and a comparison need not resample again.
with models as (
    select
        split,
        model,
        {{ cutline.fingerprint(['event_id', 'segment', 'is_positive', 'cluster_id']) }} as events,
        count(cluster_id) = count(*) as has_clusters
    from {{ ref('int_classifier__compared_events') }}
    group by split, model
)

select
    split,
    count(distinct events) = 1 as has_same_events,
    count(distinct events) = 1 and bool_and(has_clusters) as is_aligned
from models
group by split
