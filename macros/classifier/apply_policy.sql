{#
    The events (model, segment, score, amount) with `policy_action` and `probability`. The other two
    relations are `classifier__thresholds` and `classifier__probability_map`, and the score is as it
    lands: already multiplied by score_sign. Without a row of thresholds the action is NULL.
#}
{% macro apply_policy(events, thresholds, probability_map) -%}
    with policy__events as (
        select events.*, coalesce(own.segment, '(all)') as policy_segment
        from {{ events }} as events
        left join {{ thresholds }} as own on events.model = own.model and events.segment = own.segment
    ),

    policy__probabilities as (
        select
            events.*,
            case
                when piece.slope is not null then {{ cutline.platt('events.score', 'piece') }}
                when piece.lower_value = piece.upper_value then piece.lower_value
                else
                    piece.lower_value + (piece.upper_value - piece.lower_value)
                    * ((events.score - piece.lower_score) / (piece.upper_score - piece.lower_score))
            end as probability
        from policy__events as events
        {{ cutline.join_grid(
            probability_map, 'piece', {'events.model': 'model', 'events.policy_segment': 'segment'},
            'events.score', 'lower_score', 'upper_score'
        ) }}
    )

    select
        events.*,
        case
            when events.score >= rules.block_cut then 'block'
            when events.score >= rules.review_cut then 'review'
            when rules.review_priority is null then case when rules.model is not null then 'pass' end
            when events.probability * (rules.miss_cost + rules.miss_per_amount * events.amount) >= rules.review_priority then 'review'
            when events.amount is not null then 'pass'
        end as policy_action
    from policy__probabilities as events
    left join {{ thresholds }} as rules on events.model = rules.model and events.policy_segment = rules.segment
{%- endmacro %}

{# Platt's probability for a score, from a row with slope, intercept and takes_logit. #}
{% macro platt(score, fit) -%}
    {%- set log_odds = cutline.logit(cutline.clipped(score, '1e-6', '(1 - 1e-6)')) -%}
    {{ cutline.sigmoid(
        fit ~ '.slope * case when ' ~ fit ~ '.takes_logit then ' ~ log_odds ~ ' else ' ~ score ~ ' end + ' ~ fit ~ '.intercept'
    ) }}
{%- endmacro %}
