{# A key that splits a long sum into parts. Spark's running totals are sums of short sums, and a total
   that they are taken from must round as little. DuckDB's round alike on both sides. #}
{% macro sum_part(value) -%}
    {{ adapter.dispatch('sum_part', 'cutline')(value) }}
{%- endmacro %}

{% macro default__sum_part(value) %}0{% endmacro %}

{% macro spark__sum_part(value) %}pmod(hash({{ value }}), 128){% endmacro %}
