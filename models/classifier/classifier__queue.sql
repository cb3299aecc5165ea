{% set capacity = cutline.double(cutline.setting('review_capacity')) %}

with choices as (
    select * from {{ ref('int_classifier__choices') }}
),

days as (
    select
        splits.*,
        {{ cutline.unpack(cutline.integers_below('splits.n_days')) }} as days_before
    from {{ ref('int_classifier__policy_splits') }} as splits
    inner join choices on splits.split_id = choices.split_id
),

arrivals as (
    select
        totals.split_id,
        totals.day_number,
        sum(totals.arrivals) as arrived
    from {{ ref('int_classifier__level_totals') }} as totals
    inner join choices on totals.split_id = choices.split_id
    where
        totals.day_number is not null
        and totals.cut >= choices.review_cut
        and totals.cut < choices.block_cut
    group by totals.split_id, totals.day_number
),

calendar as (
    select
        days.model,
        days.split,
        days.first_day + cast(days.days_before as integer) as day,
        days.days_before + 1 as day_number,
        coalesce(arrivals.arrived, 0) as arrived,
        sum(coalesce(arrivals.arrived, 0)) over (
            partition by days.split_id order by days.days_before rows unbounded preceding
        ) as arrived_to_date
    from days
    left join
        arrivals
        on days.split_id = arrivals.split_id and days.days_before + 1 = arrivals.day_number
),

queued as (
    select
        *,
        greatest(coalesce(arrived - {{ capacity }}, 0), 0) as overflowed,
        case
            when {{ cutline.setting('overflow') }} = 'carry' and {{ capacity }} is not null
                then {{ cutline.backlog(['model', 'split']) }}
            else 0
        end as backlog
    from calendar
)

select
    model,
    split,
    coalesce({{ cutline.text('day') }}, '(all)') as day,
    day_number,
    arrived,
    least(
        arrived + coalesce(lag(backlog) over (partition by model, split order by day_number), 0),
        coalesce({{ capacity }}, {{ cutline.infinity() }})
    ) as reviewed,
    overflowed,
    backlog,
    {{ cutline.days_to_clear('backlog') }} as wait_days,
    {{ capacity }} as review_capacity
from queued
