select
    routes.route_id,
    {{ cutline.day_type('history.is_weekend') }} as day_type,
    history.stop_seq,
    history.minute_of_day,
    history.near_rate,
    history.stop_rate,
    history.wide_rate,
    history.near_seats,
    history.stop_seats
from {{ ref('int_occupancy__history_smoothed') }} as history
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on history.date_number = dates.date_number
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on history.route_number = routes.route_number
where dates.is_tomorrow
