with queued as (
    select
        run_id,
        day_key,
        review_key,
        sum(arrivals) as arrivals
    from {{ ref('int_classifier__run_events') }}
    where {{ cutline.setting('overflow') }} <> 'carry' and arrivals > 0 and is_queued
    group by run_id, day_key, review_key
),

days as (
    select
        run_id,
        day_key,
        {{ cutline.capacity_after(0) }} / max(scale) as room
    from {{ ref('int_classifier__run_days') }}
    group by run_id, day_key
),

ties as (
    select * from queued
    inner join days using (run_id, day_key)
)

{{ cutline.spilled_shares('ties', ['run_id']) }}
