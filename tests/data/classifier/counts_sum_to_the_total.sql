-- Each row of the curves and of the confusion table accounts for the whole weight of its events.
with totals as (
    select
        group_id,
        sum(total_weight) as total_weight
    from {{ ref('int_classifier__score_bands') }}
    group by group_id
),

sums as (
    {%- for table in [ref('classifier__curves'), ref('classifier__confusion')] %}
        select
            model,
            split,
            segment,
            min(tp + fp + fn + tn) as least_sum,
            max(tp + fp + fn + tn) as greatest_sum
        from {{ table }}
        group by model, split, segment
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    event_groups.model,
    event_groups.split,
    event_groups.segment
from {{ ref('int_classifier__groups') }} as event_groups
inner join totals on event_groups.group_id = totals.group_id
left join sums on {{ cutline.same_keys(['model', 'split', 'segment'], 'event_groups', 'sums') }}
group by event_groups.model, event_groups.split, event_groups.segment
having
    count(sums.model) <> 2
    or min(sums.least_sum / totals.total_weight) < 1 - 1e-9
    or max(sums.greatest_sum / totals.total_weight) > 1 + 1e-9
