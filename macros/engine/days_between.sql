{# Calendar days from one date or time to another. Spark's date minus date is an interval. #}
{% macro days_between(earlier, later) -%}
    {{ adapter.dispatch('days_between', 'cutline')('cast(' ~ earlier ~ ' as date)', 'cast(' ~ later ~ ' as date)') }}
{%- endmacro %}

{% macro default__days_between(earlier, later) -%}
    ({{ later }} - {{ earlier }})
{%- endmacro %}

{% macro spark__days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}
