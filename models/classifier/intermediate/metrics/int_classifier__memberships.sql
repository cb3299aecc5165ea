with segments as (
    select distinct
        model,
        split,
        segment
    from {{ ref('int_classifier__strata') }}
)

select
    segments.*,
    event_groups.group_id,
    event_groups.segment = '(all)' as is_total
from segments
inner join {{ ref('int_classifier__groups') }} as event_groups
    on segments.model = event_groups.model and segments.split = event_groups.split
where event_groups.segment in (segments.segment, '(all)')
