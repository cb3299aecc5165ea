{# Goes after `select`, and names a large block in its cross join: Spark takes any single row for
   small, and would send it to the executors through the driver. #}
{% macro no_broadcast(alias) -%}
    {{ adapter.dispatch('no_broadcast', 'cutline')(alias) }}
{%- endmacro %}

{% macro default__no_broadcast(alias) %}{% endmacro %}

{% macro spark__no_broadcast(alias) -%}
    /*+ shuffle_replicate_nl({{ alias }}) */
{%- endmacro %}
