{# The key to cut work into blocks by, when every block needs a copy of one large argument.
   DuckDB gains nothing from the copies, because its kernels bring their own threads. #}
{% macro spread(column) -%}
    {{ adapter.dispatch('spread', 'cutline')(column) }}
{%- endmacro %}

{% macro default__spread(column) -%}
    least({{ column }}, 0)
{%- endmacro %}

{% macro spark__spread(column) -%}
    {{ column }}
{%- endmacro %}
