{# DuckDB replaces a relation atomically in one statement. The stock materializations take eight,
   which is a fifth of a small build. dbt uses these only when Cutline is the root project. #}
{% materialization table, adapter='duckdb' %}
    {{ return(cutline.replace_relation('table')) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {{ return(cutline.replace_relation('view')) }}
{% endmaterialization %}

{% macro replace_relation(kind) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != kind %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% call statement('main', auto_begin=false) %}
        create or replace {{ kind }} {{ this }} as {{ sql }}
    {% endcall %}
    {{ return({'relations': [this.incorporate(type=kind)]}) }}
{% endmacro %}
