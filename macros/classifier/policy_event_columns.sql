{# What a policy reads of a row of the events, which go by that name. #}
{% macro policy_event_columns() -%}
    events.segment,
    events.event_id,
    events.cluster_id,
    events.score,
    events.amount,
    events.action,
    events.is_positive,
    events.weight,
    events.arrivals,
    {{ cutline.day_key('events.event_at') }} as day_key,
    case when events.is_immature then 0 else events.arrivals end as judged,
    case when events.is_positive then events.traffic_weight else 0 end as positives,
    case when not events.is_positive then events.traffic_weight else 0 end as negatives,
    case when events.is_unknown then events.weight else 0 end as unknowns,
    case when events.is_unknown_in_segment then events.weight else 0 end as segment_unknowns,
    {{ cutline.setting('costs.miss') }} + {{ cutline.setting('costs.miss_per_amount') }} * coalesce(events.amount, 0) as miss_cost
{%- endmacro %}
