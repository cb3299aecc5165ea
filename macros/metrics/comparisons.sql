{# Whether a threshold that the user supplied flags the score. #}
{% macro is_flagged(score, threshold, comparison=cutline.setting('comparison')) -%}
    (case when {{ comparison }} = '>' then {{ score }} > {{ threshold }} else {{ score }} >= {{ threshold }} end)
{%- endmacro %}

{# Allows for rounding. A NULL value passes no limit. #}
{% macro at_most(value, limit) -%}
    coalesce({{ value }} <= {{ limit }} + 1e-9, false)
{%- endmacro %}

{# NULL stays NULL, which `least` and `greatest` would skip. #}
{% macro clipped(value, low, high) -%}
    (case when {{ value }} < {{ low }} then {{ low }} when {{ value }} > {{ high }} then {{ high }} else {{ value }} end)
{%- endmacro %}
