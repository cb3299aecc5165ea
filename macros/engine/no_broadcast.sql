{# Goes after `select`, on one large block that is then cross joined: Spark takes any single row
   for small, and would send it to the executors through the driver. #}
{% macro no_broadcast() -%}
    {{ adapter.dispatch('no_broadcast', 'cutline')() }}
{%- endmacro %}

{% macro default__no_broadcast() %}{% endmacro %}

{% macro spark__no_broadcast() -%}
    /*+ shuffle_replicate_nl */
{%- endmacro %}
