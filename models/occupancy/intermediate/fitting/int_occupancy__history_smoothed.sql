{% set move = [
    'vehicle_number', 'at_us', 'stop_seq', 'seats', 'is_label', 'upstream_distance',
    'upstream_seats', 'date_number', 'is_weekend', 'minute_of_day'
] %}

with dates as (
    select * from {{ ref('int_occupancy__dates_numbered') }}
),

-- Each reading counts at the stop where it was taken, so nothing is spread over unseen stops.
blocks as (
    select
        {{ cutline.share_out() }} moves.route_number,
        routes.route_id,
        {{ cutline.pack(move) }} as moves
    from {{ ref('int_occupancy__moves_sighted') }} as moves
    inner join dates using (date_number)
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on moves.route_number = routes.route_number
    group by moves.route_number, routes.route_id
),

smoothed as (
    select
        blocks.route_number,
        {{ cutline.unpack('cutline_smooth_history(route_id, moves, date_number)') }} as place
    from blocks
    cross join dates
    where dates.is_tomorrow
)

select
    smoothed.route_number,
    place.*
from smoothed
