{# A DuckDB database is named after its file, so a view that named it would break on a rename. #}
{% macro ref() %}
    {% set relation = builtins.ref(*varargs, **kwargs) %}
    {{ return(relation.include(database=false) if relation.database == target.database else relation) }}
{% endmacro %}

{# `this`, for a cache that reads itself. #}
{% macro own_table() %}
    {{ return(this.include(database=false)) }}
{% endmacro %}
