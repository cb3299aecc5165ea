with labels as (
    select
        route_id,
        stop_seq,
        {{ cutline.half_hour('minute_of_day') }} as half_hour,
        service_date,
        1 as n_labels,
        cast(seats = 0 as int) as n_full
    from {{ ref('int_occupancy__moves_sighted') }}
    where is_label
)

{{ cutline.earlier_totals(
    'labels', ['route_id', 'stop_seq', 'half_hour'], ['n_labels', 'n_full']
) }}
