with arrivals as (
    select
        run_id,
        day_key,
        day,
        traffic,
        sum(queued) as queued,
        sum(queued * scale) as arrived,
        {{ cutline.capacity_after(0) }} as capacity
    from {{ ref('int_classifier__run_days') }}
    group by run_id, day_key, day, traffic
),

netted as (
    select
        *,
        row_number() over (partition by run_id order by day_key) as day_number,
        sum(arrived - capacity) over (partition by run_id order by day_key) as net
    from arrivals
),

backlogs as (
    select
        *,
        case
            when {{ cutline.setting('overflow') }} = 'carry' and capacity is not null
                then {{ cutline.backlog(['run_id']) }}
            else 0
        end as backlog
    from netted
)

select
    *,
    least(
        arrived + coalesce(lag(backlog) over (partition by run_id order by day_key), 0),
        coalesce(capacity, {{ cutline.infinity() }})
    ) as reviewed,
    greatest(coalesce(arrived - capacity, 0), 0) as overflowed,
    {{ cutline.days_to_clear('backlog') }} as wait_days
from backlogs
