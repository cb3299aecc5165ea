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

{# A total less a part of it. Two sums of the same weights can differ in their last digits, and
   that difference is 0. #}
{% macro remainder(total, part) -%}
    (case when {{ total }} - ({{ part }}) <= 1e-12 * ({{ total }}) then 0 else {{ total }} - ({{ part }}) end)
{%- endmacro %}
