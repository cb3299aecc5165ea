{# A blob without its first `count` bytes. #}
{% macro bytes_after(blob, count) -%}
    {{ adapter.dispatch('bytes_after', 'cutline')(blob, count) }}
{%- endmacro %}

{% macro default__bytes_after(blob, count) -%}
    array_slice({{ blob }}, {{ count + 1 }}, octet_length({{ blob }}))
{%- endmacro %}

{% macro spark__bytes_after(blob, count) -%}
    substring({{ blob }}, {{ count + 1 }})
{%- endmacro %}
