{# A Jinja value as SQL. A float goes through text, because both engines read 0.1 as a decimal. #}
{% macro literal(value) -%}
    {%- if value is string -%}
        {{ adapter.dispatch('quoted', 'cutline')(value) }}
    {%- elif value is boolean or value is integer -%}
        {{ value | lower }}
    {%- elif value is number -%}
        cast('{{ value }}' as double)
    {%- else -%}
        null
    {%- endif -%}
{%- endmacro %}

{% macro default__quoted(value) -%}
    '{{ value | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__quoted(value) -%}
    '{{ value | replace('\\', '\\\\') | replace("'", "\\'") | replace('$', '\\u0024') }}'
{%- endmacro %}

{# A select with one row for each item, and none for an empty list. #}
{% macro values_of(items, column, type) -%}
    select cast(item as {{ 'string' if type in ('text', 'varchar') else type }}) as {{ column }}
    from (values (null){% for item in items %}, ({{ cutline.literal(item) }}){% endfor %}) as items (item)
    where item is not null
{%- endmacro %}
