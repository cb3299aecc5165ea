{# Goes after `select`, on few rows that each stand for much work: Spark sizes its tasks by bytes,
   and would give them all to one. On DuckDB the kernels bring their own threads. #}
{% macro share_out() -%}
    {{ adapter.dispatch('share_out', 'cutline')() }}
{%- endmacro %}

{% macro default__share_out() %}{% endmacro %}

{% macro spark__share_out() -%}
    /*+ repartition(`spark`.spark__setting__shuffle_partitions()) */
{%- endmacro %}

{# How many four-byte values one statement may pack into blocks. DuckDB cannot spill a list, and
   hands a UDF all its blocks at once. Spark sends a few at a time, so it needs no limit. #}
{% macro values_in_memory() -%}
    {{ adapter.dispatch('values_in_memory', 'cutline')() }}
{%- endmacro %}

{% macro default__values_in_memory() -%}
    16000000
{%- endmacro %}

{% macro spark__values_in_memory() -%}
    {{ cutline.infinity() }}
{%- endmacro %}
