{# A left join to the row of `ranges` with lower <= value < upper. Within the rows that `matching`
   leaves, the ranges must tile the line from the lowest one up, and must be few. #}
{% macro join_range(ranges, matching, value, lower, upper) -%}
    {{ adapter.dispatch('join_range', 'cutline')(ranges, matching, value, lower, upper) }}
{%- endmacro %}

{% macro default__join_range(ranges, matching, value, lower, upper) -%}
    asof left join {{ ranges }} on {{ matching }} and {{ value }} >= {{ lower }}
{%- endmacro %}

{% macro spark__join_range(ranges, matching, value, lower, upper) -%}
    left join {{ ranges }} on {{ matching }} and {{ value }} >= {{ lower }} and {{ value }} < {{ upper }}
{%- endmacro %}
