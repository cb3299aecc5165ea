{% set overflow = cutline.setting('overflow') %}

with events as (
    select
        events.*,
        case when events.score >= choices.block_cut then 1 else 0 end as is_above_block,
        case when events.score >= choices.review_cut then 1 else 0 end as is_above_review,
        coalesce(spills.spilled_share, 0) as spilled_share
    from {{ ref('int_classifier__policy_events') }} as events
    inner join {{ ref('int_classifier__choices') }} as choices on events.split_id = choices.split_id
    left join {{ ref('int_classifier__spills') }} as spills
        on
            events.split_id = spills.split_id
            and events.day_number = spills.day_number
            and events.score = spills.score
),

shares as (
    select
        *,
        is_above_block
        + case when {{ overflow }} = 'block' then spilled_share else 0 end as blocked_share,
        1
        - is_above_review
        + case when {{ overflow }} = 'pass' then spilled_share else 0 end as passed_share
    from events
)

-- Events that are alike in all of these have the same outcomes. Only a positive or a blocked event
-- enters a rate, so the others need no cluster.
select
    split_id,
    segment,
    case when positives > 0 or blocked_share > 0 then cluster_id end as cluster_id,
    arrivals,
    positives,
    negatives,
    unknowns,
    segment_unknowns,
    is_above_review - is_above_block as queued_share,
    blocked_share,
    passed_share,
    count(*) as n_events
from shares
group by all
