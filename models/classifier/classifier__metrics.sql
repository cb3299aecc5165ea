with intervals as (
    {{ cutline.replicate_intervals(ref('int_classifier__groups_resampled'), ['group_id']) }}
),

unknown_events as (
    select
        group_id,
        cast(sum(n_events) as bigint) as n_unknown
    from {{ ref('int_classifier__score_bands') }}
    where is_positive is null
    group by group_id
)

select
    event_groups.model,
    event_groups.split,
    event_groups.segment,
    intervals.metric,
    intervals.estimate,
    coalesce(bounds.lower_bound, intervals.ci_lower) as ci_lower,
    coalesce(bounds.upper_bound, intervals.ci_upper) as ci_upper,
    case
        when bounds.lower_bound is not null then 'bounds'
        when intervals.ci_lower is not null then 'bootstrap'
    end as interval_kind,
    intervals.n_events,
    intervals.n_positives,
    intervals.n_clusters,
    coalesce(unknown_events.n_unknown, 0) as n_unknown,
    intervals.n_undefined_replicates
from intervals
inner join {{ ref('int_classifier__groups') }} as event_groups
    on intervals.group_id = event_groups.group_id
left join unknown_events on intervals.group_id = unknown_events.group_id
left join {{ ref('int_classifier__metric_bounds') }} as bounds
    on intervals.group_id = bounds.group_id and intervals.metric = bounds.metric
