{% set actions = cutline.reference_actions('action', cutline.baseline_action('score')) %}

with totals as (
    select
        run_id,
        split_id,
        fold,
        day_key,
        sum(arrivals) as arrivals,
        sum(case when is_queued then arrivals else 0 end) as queued,
        sum(judged) as judged,
        {%- for contender, action in actions.items() %}
            sum(case {{ action }}
                when 'pass' then stakes
                when 'block' then {{ cutline.policy_cost(0, 'negatives', 0) }}
                else {{ cutline.policy_cost(0, 0, 'judged') }}
            end) as {{ contender[1:-1] }}_cost,
            sum(case when {{ action }} <> 'pass' then positives else 0 end)
                as {{ contender[1:-1] }}_caught,
        {%- endfor %}
        sum(case
            when is_blocked then {{ cutline.policy_cost(0, 'negatives', 0) }}
            when is_queued then {{ cutline.policy_cost(0, 0, 'judged') }}
            else stakes
        end) as cost,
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
