{% set formulas = cutline.live_formulas() %}

with latest as (
    select
        routes.route_id,
        fitted.*,
        case fitted.situation
            {% for name in cutline.live_situations() -%}
                when {{ loop.index0 }} then '{{ name }}'
            {% endfor %}
        end as situation_name
    from {{ ref('int_occupancy__live_fitted') }} as fitted
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on fitted.date_number = dates.date_number
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on fitted.route_number = routes.route_number
    where dates.is_tomorrow
)

{% for term in cutline.live_terms() %}
    {{ 'union all' if not loop.first }}
    select
        route_id,
        situation_name as situation,
        '{{ term }}' as term,
        {{ term }} as weight,
        n_labels,
        nullif('{{ formulas.get(term, "") }}', '') as formula
    from latest
{% endfor %}
