{# A refusal's message: the first row that has a `problem`, and how many more have one.
   The relation also gives `source_file` and `source_row`. #}
{% macro first_problem(relation, things='rows') -%}
    select
        problem || case
            when count(*) over () > 1
                then ' Other {{ things }} at fault: ' || {{ cutline.text('count(*) over () - 1') }} || '.'
            else ''
        end as message
    from {{ relation }}
    where problem is not null
    order by source_file, source_row, problem
    limit 1
{%- endmacro %}
