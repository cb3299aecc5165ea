with arrivals as (
    select
        period,
        {{ cutline.day_key('day') }} as day_key,
        sum(case when policy_action = 'review' then arrivals else 0 end) as arrived
    from {{ ref('int_classifier__monitor_events') }}
    where
        day is not null
        and {{ cutline.setting('review_capacity') }} is not null
        and {{ cutline.setting('overflow') }} = 'carry'
    group by period, day
),

netted as (
    select
        *,
        1 as queue_number,
        row_number() over (order by day_key) as day_number,
        sum(arrived - {{ cutline.capacity_after(0) }}) over (order by day_key) as net
    from arrivals
),

backlogs as (
    select
        *,
        {{ cutline.backlog(['queue_number']) }} as backlog
    from netted
),

waits as (
    select
        *,
        {{ cutline.days_to_clear('backlog') }} as wait_days
    from backlogs
),

queue as (
    select
        *,
        day_number - max(
            case when wait_days <= {{ cutline.setting('max_wait_days') }} then day_number else 0 end
        ) over (order by day_key) as days_late
    from waits
)

select * from ({{ cutline.classifier_tallies(ref('int_classifier__monitor_events')) }}) as tallies
{%- for measure, column in {
    'largest_backlog': 'backlog', 'longest_wait_days': 'wait_days', 'run_of_late_days': 'days_late'
}.items() %}
    union all
    select {{ cutline.exact_tally(measure, 'max(' ~ column ~ ')') }}
    from queue
    group by period
{%- endfor %}
