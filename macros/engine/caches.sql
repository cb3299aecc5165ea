{# A post-hook for an incremental model: drop the rows whose `key` the relation no longer has. #}
{% macro keep_only(key, relation) %}
    {%- if execute %}{{ adapter.dispatch('keep_only', 'cutline')(this, key, relation) }}{% endif -%}
{% endmacro %}

{% macro default__keep_only(table, key, relation) -%}
    delete from {{ table }} where {{ key }} not in (select {{ key }} from {{ relation }})
{%- endmacro %}

{# A Parquet table has no delete, and cannot be overwritten by a query that reads it. #}
{% macro spark__keep_only(table, key, relation) %}
    {%- set is_wanted = key ~ ' in (select ' ~ key ~ ' from ' ~ relation ~ ')' -%}
    {%- if run_query('select 1 from ' ~ table ~ ' where not ' ~ is_wanted ~ ' limit 1') | length -%}
        {%- set kept = table ~ '__kept' -%}
        {%- do cutline.replace_table(kept, 'select * from ' ~ table ~ ' where ' ~ is_wanted) -%}
        {%- do run_query('insert overwrite table ' ~ table ~ ' select * from ' ~ kept) -%}
        {%- do run_query('drop table ' ~ kept) -%}
    {%- endif -%}
{% endmacro %}
