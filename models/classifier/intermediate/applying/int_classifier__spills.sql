{% set overflow = cutline.setting('overflow') %}

with queued as (
    select
        events.split_id,
        events.day_number,
        events.score,
        sum(events.arrivals) as arrivals
    from {{ ref('int_classifier__policy_events') }} as events
    inner join {{ ref('int_classifier__choices') }} as choices on events.split_id = choices.split_id
    where
        {{ overflow }} <> 'carry'
        and events.arrivals > 0
        and events.score >= choices.review_cut
        and events.score < choices.block_cut
    group by events.split_id, events.day_number, events.score
),

-- Reviewers start with the scores that the overflow rule would serve worst.
ordered as (
    select
        *,
        sum(arrivals) over (
            partition by split_id, day_number
            order by case when {{ overflow }} = 'pass' then -score else score end
            rows unbounded preceding
        ) - {{ cutline.double(cutline.setting('review_capacity')) }} as excess
    from queued
)

select
    split_id,
    day_number,
    score,
    least(excess / arrivals, 1) as spilled_share
from ordered
where not {{ cutline.at_most('excess', 0) }}
