with totals as (
    select
        run_id,
        split_id,
        fold,
        day_key,
        sum(arrivals) as arrivals,
        sum(case when is_queued then arrivals else 0 end) as queued,
        sum(positives) as positives,
        sum(negatives) as negatives,
        sum(case when is_queued or is_blocked then positives else 0 end) as flagged_positives,
        sum(case when is_blocked then positives else 0 end) as blocked_positives,
        sum(case when is_blocked then positives + negatives else 0 end) as blocked_labels
    from {{ ref('int_classifier__run_events') }}
    group by run_id, split_id, fold, day_key
)

select
    totals.*,
    days.day,
    days.traffic,
    days.traffic / sum(totals.arrivals) over (partition by totals.run_id, totals.day_key) as scale
from totals
inner join {{ ref('int_classifier__days') }} as days
    on totals.split_id = days.split_id and totals.day_key = days.day_key
where totals.arrivals > 0
