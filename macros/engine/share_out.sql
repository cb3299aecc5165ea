{# Goes after `select`, on few rows that each stand for much work: Spark sizes its tasks by bytes,
   and would give them all to one. On DuckDB the kernels bring their own threads. #}
{% macro share_out() -%}
    {{ adapter.dispatch('share_out', 'cutline')() }}
{%- endmacro %}

{% macro default__share_out() %}{% endmacro %}

{% macro spark__share_out() -%}
    /*+ repartition({{ run_query('set spark.sql.shuffle.partitions')[0][1] if execute }}) */
{%- endmacro %}
