{# A 64-bit integer with only this bit set, from 0 to 63. DuckDB refuses to shift into a sign. #}
{% macro bit(position) -%}
    {{ adapter.dispatch('bit', 'cutline')(position) }}
{%- endmacro %}

{% macro default__bit(position) -%}
    (cast(1 as ubigint) << cast({{ position }} as ubigint))
{%- endmacro %}

{% macro spark__bit(position) -%}
    shiftleft(cast(1 as bigint), cast({{ position }} as int))
{%- endmacro %}
