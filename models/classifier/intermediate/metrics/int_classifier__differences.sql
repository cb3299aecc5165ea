with splits as (
    select * from {{ ref('int_classifier__splits_aligned') }}
),

aligned as (
    select
        event_groups.model,
        event_groups.split,
        resampled.*
    from {{ ref('int_classifier__groups_resampled') }} as resampled
    inner join {{ ref('int_classifier__groups') }} as event_groups using (group_id)
    inner join splits on event_groups.split = splits.split
    where event_groups.segment = '(all)' and splits.is_aligned
),

on_stored_draws as (
    {{ cutline.replicate_differences('aligned', ['split']) }}
),

on_common_events as (
    {{ cutline.common_differences(ref('int_classifier__common_resampled'), ['split']) }}
)

select * from on_stored_draws
union all
select * from on_common_events
