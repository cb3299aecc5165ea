{% macro replace_table(table, query) %}
    {% do adapter.dispatch('replace_table', 'cutline')(table, query) %}
{% endmacro %}

{% macro default__replace_table(table, query) %}
    {% call statement() %}create or replace table {{ table }} as {{ query }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}

{% macro spark__replace_table(table, query) %}
    {% do run_query('drop table if exists ' ~ table) %}
    {% do run_query('create table ' ~ table ~ ' using parquet as ' ~ query) %}
{% endmacro %}
