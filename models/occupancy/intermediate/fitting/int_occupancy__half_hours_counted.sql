with labels as (
    select
        moves.route_number,
        moves.stop_seq,
        {{ cutline.half_hour('moves.minute_of_day') }} as half_hour,
        dates.service_date,
        1 as n_labels,
        cast(moves.seats = 0 as int) as n_full
    from {{ ref('int_occupancy__moves_sighted') }} as moves
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on moves.date_number = dates.date_number
    where moves.is_label
)

{{ cutline.earlier_totals(
    'labels', ['route_number', 'stop_seq', 'half_hour'], ['n_labels', 'n_full']
) }}
