{# An aggregate giving several interpolated percentiles as a list, from one copy of the values. #}
{% macro percentiles(column, fractions) -%}
    {{ adapter.dispatch('percentiles', 'cutline')(column, fractions | join(', ')) }}
{%- endmacro %}

{% macro default__percentiles(column, fractions) -%}
    quantile_cont({{ column }}, [{{ fractions }}])
{%- endmacro %}

{% macro spark__percentiles(column, fractions) -%}
    percentile({{ column }}, array({{ fractions }}))
{%- endmacro %}
