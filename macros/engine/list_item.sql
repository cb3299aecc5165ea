{# The item of a list at a position counted from 0. #}
{% macro list_item(list, position) -%}
    {{ adapter.dispatch('list_item', 'cutline')(list, position) }}
{%- endmacro %}

{% macro default__list_item(list, position) -%}
    {{ list }}[{{ position }} + 1]
{%- endmacro %}

{% macro spark__list_item(list, position) -%}
    get({{ list }}, cast({{ position }} as int))
{%- endmacro %}
