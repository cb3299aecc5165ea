with judged as (
    select * from {{ ref('int_occupancy__labels_calibrated') }}
    where is_judged
)

{% for model in cutline.forecast_models() %}
    {{ 'union all' if not loop.first }}
    select
        '{{ model }}' as model,
        route_number,
        band_number,
        date_number,
        is_cell_seen,
        {{ model }} as score,
        is_full as is_positive,
        count(*) as weight
    from judged
    group by all
{% endfor %}
