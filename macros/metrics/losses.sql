{# The losses of one event. Both are NULL where the label is. #}
{% macro squared_error(score, is_positive) -%}
    {%- set error = '(cast(' ~ is_positive ~ ' as int) - ' ~ cutline.double(score) ~ ')' -%}
    ({{ error }} * {{ error }})
{%- endmacro %}

{% macro log_loss(score, is_positive) -%}
    {%- set clipped = cutline.clipped_probability(score) -%}
    (-ln(case when {{ is_positive }} then {{ clipped }} when not ({{ is_positive }}) then 1 - {{ clipped }} end))
{%- endmacro %}
