{# An aggregate that is equal for equal sets of distinct rows. Its value differs between engines. #}
{% macro fingerprint(columns) -%}
    {{ adapter.dispatch('fingerprint', 'cutline')(columns) }}
{%- endmacro %}

{# The outer hash matters: DuckDB combines columns by XOR, which would cancel between rows. #}
{% macro default__fingerprint(columns) -%}
    bit_xor(hash(hash({{ columns | join(', ') }})))
{%- endmacro %}

{% macro spark__fingerprint(columns) -%}
    bit_xor(xxhash64({{ columns | join(', ') }}))
{%- endmacro %}
