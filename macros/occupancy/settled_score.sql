{# Sums taken in another order differ in their last bits, which would split ties between forecasts. #}
{% macro settled_score(score) -%}
    (floor({{ score }} * 1e12 + 0.5) / 1e12)
{%- endmacro %}
