{# `running_totals`, with one row for each distinct `order_by`: keys, `order_by`, and for each item
   of `totals` both the column's sum at that value and its running total. `groups` has one row for
   each of the keys, and each gets a step at +infinity. #}
{% macro running_steps(relation, groups, keys, order_by, totals) -%}
    {{ adapter.dispatch('running_steps', 'cutline')(relation, groups, keys, order_by, totals) }}
{%- endmacro %}

{% macro spark__running_steps(relation, groups, keys, order_by, totals) -%}
    with steps__rows as (
        select {{ cutline.key_list(keys) }} {{ order_by }}, {{ totals.values() | join(', ') }} from {{ relation }}
        union all
        select {{ cutline.key_list(keys) }} {{ cutline.infinity() }}{{ ', 0' * totals | length }} from {{ groups }}
    ),

    steps__merged as (
        {{ cutline.merged_steps('steps__rows', keys, order_by, totals.values()) }}
    )

    select * from ({{ cutline.running_totals('steps__merged', keys, order_by, totals) }}) as totals
{%- endmacro %}

{# The totals stream over one sort, which is three times as fast as a window, and the last of each
   run of ties is kept as it passes. That costs far less than grouping, unless ties are many.
   Between keys, adding and taking away a number that swallows any total sets it to exactly 0.
   Those two rows stand at NaN, which sorts above infinity. #}
{% macro default__running_steps(relation, groups, keys, order_by, totals) -%}
    {%- set columns = totals.values() | list -%}
    {%- set place = keys + [order_by] -%}
    with steps__plan as (
        select approx_count_distinct({{ 'hash(' ~ place | join(', ') ~ ')' if keys else order_by }}) * 3 <= count(*) as is_tied
        from {{ relation }}
    ),

    steps__rows as (
        {{ cutline.merged_steps(relation ~ ' where (select is_tied from steps__plan)', keys, order_by, columns) }}
        union all
        select {{ (place + columns) | join(', ') }} from {{ relation }} where not (select is_tied from steps__plan)
        union all
        select {{ cutline.key_list(keys) }} cast(edge as double){{ ', term' * columns | length }}
        from {{ groups }}, (values ('nan', 1e308), ('nan', -1e308), ('infinity', 0)) as openings (edge, term)
    ),

    steps__totals as (
        select
            {{ place | join(', ') }}
            {%- for name, column in totals.items() %},
            sum({{ column }}) over (rows unbounded preceding) as {{ name }}
            {%- endfor %}
        from (select * from steps__rows order by {{ cutline.key_list(keys) }} {{ order_by }} desc)
    )

    select
        {{ place | join(', ') }}
        {%- for name, column in totals.items() %},
        {{ name }} - lag({{ name }}) over () as {{ column }}, {{ name }}
        {%- endfor %}
    from (select * from steps__totals qualify {{ order_by }} is distinct from lead({{ order_by }}) over ())
    qualify not isnan({{ order_by }})
{%- endmacro %}

{% macro merged_steps(relation, keys, order_by, columns) -%}
    select {{ cutline.key_list(keys) }} {{ order_by }}{% for column in columns %}, sum({{ column }}) as {{ column }}{% endfor %}
    from {{ relation }}
    group by all
{%- endmacro %}
