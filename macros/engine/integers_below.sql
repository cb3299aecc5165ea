{# The list 0, 1, ... up to one less than a positive count. #}
{% macro integers_below(count) -%}
    {{ adapter.dispatch('integers_below', 'cutline')(count) }}
{%- endmacro %}

{% macro default__integers_below(count) -%}
    range({{ count }})
{%- endmacro %}

{% macro spark__integers_below(count) -%}
    sequence(0, {{ count }} - 1)
{%- endmacro %}
