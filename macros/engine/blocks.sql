{# A group's rows as one list of structs, in no order: the block that a UDF takes. #}
{% macro pack(columns) -%}
    array_agg({{ adapter.dispatch('struct_of', 'cutline')(columns) }})
{%- endmacro %}

{% macro default__struct_of(columns) -%}
    struct_pack({{ columns | join(', ') }})
{%- endmacro %}

{% macro spark__struct_of(columns) -%}
    struct({{ columns | join(', ') }})
{%- endmacro %}

{# One row for each item of a list. It goes in the select list: DuckDB hashes a lateral's input. #}
{% macro unpack(list) -%}
    {{ adapter.dispatch('unpack', 'cutline')(list) }}
{%- endmacro %}

{% macro default__unpack(list) -%}
    unnest({{ list }})
{%- endmacro %}

{% macro spark__unpack(list) -%}
    explode({{ list }})
{%- endmacro %}
