with points as (
    select
        *,
        {{ cutline.policy_name() }} as policy_name,
        greatest(other_word_far, untaught_word_far) as word_far,
        is_within_cap or (repeats = 0 and coalesce(pooled_far, 0) <= far_cap) as meets_far_cap
    from {{ ref('verification__operating_points') }}
),

nearest as (
    select * from points
    where coalesce(far_at_cap_percentile, pooled_far, other_word_far) is not null
    order by
        meets_far_cap desc,
        case when meets_far_cap then round(word_far, 12) end asc nulls last,
        repeats_within_cap desc,
        round(coalesce(far_at_cap_percentile, pooled_far), 12) asc nulls last,
        policy_name asc
    limit 1
),

reason as (
    select
        nearest.*,
        case
            when not design.has_input then 'nothing_usable'
            when nearest.scale is null then 'too_little_data'
            when {{ cutline.setting('policy.scale') }} is not null then 'pinned_policy_not_fitted'
            when not nearest.meets_far_cap and nearest.repeats = 0 then 'none_within_pooled_cap'
            when not nearest.meets_far_cap then 'none_within_far_cap'
            when not nearest.is_within_other_word_cap then 'none_within_other_word_cap'
            else 'recall_unknown'
        end as cause
    from {{ ref('int_verification__design') }} as design
    left join nearest on true
    where (select count(case when points.is_chosen then 1 end) from points) = 0
)

select
    {{ cutline.note(
        'cause',
        subject='policy_name',
        detail=cutline.percent_text('cap_percentile'),
        estimate='case when meets_far_cap then word_far'
            ~ ' else coalesce(far_at_cap_percentile, pooled_far) end',
        limit_value='case when meets_far_cap then other_word_cap else far_cap end',
        n_affected='repeats_within_cap',
        n_total='repeats'
    ) }}
from reason
