{{ config(materialized='view') }}

with segments as (
    select distinct
        model,
        split,
        segment
    from {{ ref('int_classifier__strata') }}
),

memberships as (
    select
        segments.*,
        event_groups.group_id,
        event_groups.segment = '(all)' as is_total
    from segments
    inner join {{ ref('int_classifier__groups') }} as event_groups
        on segments.model = event_groups.model and segments.split = event_groups.split
    where event_groups.segment in (segments.segment, '(all)')
)

select
    memberships.group_id,
    events.score,
    events.is_positive,
    events.weight,
    events.cluster_id
from {{ ref('int_classifier__events') }} as events
inner join memberships
    on
        events.model = memberships.model
        and events.split = memberships.split
        and events.segment = memberships.segment
-- Any other unlabelled event is already stood for by labelled ones.
where
    events.is_positive is not null
    or case when memberships.is_total then events.is_unknown else events.is_unknown_in_segment end
