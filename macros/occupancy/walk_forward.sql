{# The columns summed for each of the keys and date. #}
{% macro totals_by_date(relation, keys, columns) -%}
    select
        {{ (keys + ['service_date']) | join(', ') }}
        {%- for column in columns %},
        {{ cutline.double('sum(' ~ column ~ ')') }} as {{ column }}
        {%- endfor %}
    from {{ relation }}
    group by {{ (keys + ['service_date']) | join(', ') }}
{%- endmacro %}

{# For each of the keys and date, the columns summed over strictly earlier dates, and the last
   of those dates. One running sum serves every date, so the cost is linear in dates. #}
{% macro earlier_totals(relation, keys, columns) -%}
    select
        {{ (keys + ['service_date']) | join(', ') }},
        {%- for column in columns %}
        coalesce(sum({{ column }}) over earlier_dates, 0) as {{ column }},
        {%- endfor %}
        max(service_date) over earlier_dates as trained_through
    from ({{ cutline.totals_by_date(relation, keys, columns) }}) as totals_by_date
    window earlier_dates as (
        {% if keys %}partition by {{ keys | join(', ') }}{% endif %}
        order by service_date rows between unbounded preceding and 1 preceding
    )
{%- endmacro %}
