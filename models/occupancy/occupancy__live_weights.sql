with latest as (
    select
        routes.route_id,
        fitted.*
    from {{ ref('int_occupancy__live_fitted') }} as fitted
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on fitted.date_number = dates.date_number
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on fitted.route_number = routes.route_number
    where dates.is_tomorrow
)

{% for term in cutline.live_terms() %}
    {{ 'union all' if not loop.first }}
    select route_id, situation, '{{ term }}' as term, {{ term }} as weight, n_labels from latest
{% endfor %}
