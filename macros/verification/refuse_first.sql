{# Stop on the first row of a query that has a `problem`, and say how many more have one.
   The query also gives `source_file` and `source_row`. #}
{% macro refuse_first(query, things='rows') -%}
    {%- set first_problem -%}
        select
            problem || case
                when count(*) over () > 1
                    then ' Other {{ things }} at fault: ' || {{ cutline.text('count(*) over () - 1') }} || '.'
                else ''
            end
        from ({{ query }}) as checked
        where problem is not null
        order by source_file, source_row, problem
        limit 1
    {%- endset -%}
    {{ cutline.refuse_if(first_problem) }}
{%- endmacro %}
