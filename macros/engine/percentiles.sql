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

{# A list's item, counting from 1. #}
{% macro nth_item(list, position) -%}
    {{ adapter.dispatch('nth_item', 'cutline')(list, position) }}
{%- endmacro %}

{% macro default__nth_item(list, position) -%}
    list_extract({{ list }}, {{ position }})
{%- endmacro %}

{% macro spark__nth_item(list, position) -%}
    element_at({{ list }}, {{ position }})
{%- endmacro %}
