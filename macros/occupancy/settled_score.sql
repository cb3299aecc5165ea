{# Sums taken in another order differ in their last bits, which would split ties between forecasts. #}
{% macro settled_score(score) -%}
    (floor({{ score }} * 1e12 + 0.5) / 1e12)
{%- endmacro %}

{# Steps of 0.05 move no forecast by more than 0.007, and leave far fewer scores to resample. #}
{% macro stepped_score(log_odds) -%}
    {{ cutline.settled_score(cutline.sigmoid('floor(' ~ log_odds ~ ' * 20 + 0.5) / 20')) }}
{%- endmacro %}
