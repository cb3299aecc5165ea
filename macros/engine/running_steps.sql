{# `running_totals`, with one row for each distinct `order_by`: keys, `order_by`, and for each item
   of `totals` both the column's sum at that value and its running total. #}
{% macro running_steps(relation, keys, order_by, totals) -%}
    {{ adapter.dispatch('running_steps', 'cutline')(relation, keys, order_by, totals) }}
{%- endmacro %}

{% macro default__running_steps(relation, keys, order_by, totals) -%}
    with steps__merged as (
        select
            {{ cutline.key_list(keys) }} {{ order_by }}
            {%- for column in totals.values() %}, sum({{ column }}) as {{ column }}{% endfor %}
        from {{ relation }}
        group by all
    )

    select * from ({{ cutline.running_totals('steps__merged', keys, order_by, totals) }}) as totals
{%- endmacro %}

{# Without keys the totals stream, so the last of each run of ties can be kept as it passes. That
   costs far less than grouping, unless ties are many. The rows come in falling order. #}
{% macro duckdb__running_steps(relation, keys, order_by, totals) -%}
    {%- if keys -%}
    {{ cutline.default__running_steps(relation, keys, order_by, totals) }}
    {%- else -%}
    {%- set columns = totals.values() | list -%}
    with steps__plan as (select approx_count_distinct({{ order_by }}) * 3 <= count(*) as is_tied from {{ relation }}),

    steps__rows as (
        select {{ order_by }}{% for column in columns %}, sum({{ column }}) as {{ column }}{% endfor %}
        from {{ relation }}
        where (select is_tied from steps__plan)
        group by all
        union all
        select {{ order_by }}, {{ columns | join(', ') }} from {{ relation }} where not (select is_tied from steps__plan)
    ),

    steps__totals as ({{ cutline.running_totals('steps__rows', [], order_by, totals) }})

    select
        {{ order_by }}
        {%- for name, column in totals.items() %},
        {{ name }} - lag({{ name }}, 1, 0) over () as {{ column }}, {{ name }}
        {%- endfor %}
    from (select * from steps__totals qualify {{ order_by }} is distinct from lead({{ order_by }}) over ())
    {%- endif -%}
{%- endmacro %}
