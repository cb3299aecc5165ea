{# The tallies of `monitored_events`. #}
{% macro classifier_tallies(events) -%}
{%- set cost = cutline.policy_cost('positive * passed * miss_cost', '(1 - positive) * blocked', '(1 - passed - blocked)') -%}
with day_counts as (
    select
        period, day, segment, weekend_traffic,
        sum(arrivals * scale) as events_per_day,
        sum(case when policy_action = 'review' then arrivals * scale else 0 end) as reviews_per_day
    from {{ events }}
    group by period, day, segment, weekend_traffic
),

daily as ({{ cutline.monitor_days('day_counts', ['events_per_day', 'reviews_per_day']) }})

select * from ({{ cutline.monitor_tallies(
    events,
    shares={
        'pass_share': ["arrivals * cast(policy_action = 'pass' as int)", 'arrivals'],
        'review_share': ["arrivals * cast(policy_action = 'review' as int)", 'arrivals'],
        'block_share': ["arrivals * cast(policy_action = 'block' as int)", 'arrivals'],
        'high_score_share': ['arrivals * is_high', 'arrivals'],
        'prevalence': ['label_weight * positive', 'label_weight'],
        'recall': ['label_weight * positive * (1 - passed)', 'label_weight * positive'],
        'false_positive_rate': ['label_weight * (1 - positive) * (1 - passed)', 'label_weight * (1 - positive)'],
        'precision': ['label_weight * positive * (1 - passed)', 'label_weight * (1 - passed)'],
        'block_precision': ['block_weight * positive * blocked', 'block_weight * blocked'],
    },
    amounts={
        'cost_per_event': ['label_weight * ' ~ cost, 'label_weight'],
        'mean_amount': ['arrivals * amount', 'arrivals'],
        'calibration_ratio': ['label_weight * positive', 'label_weight * probability'],
    },
    daily='daily'
) }}) as tallied
{%- endmacro %}

{# The most reviews a day that a queue can take for good. NULL where overflow leaves no queue. #}
{% macro lasting_capacity() -%}
    case when {{ cutline.setting('overflow') }} = 'carry' then (
        {%- for day in range(7) %}{{ ' + ' if day }}{{ cutline.list_item(cutline.setting('week_capacity'), day) }}{% endfor -%}
    ) / 7 end
{%- endmacro %}
