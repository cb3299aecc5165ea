select
    routes.route_id,
    case when fitted.is_pm then 'pm' else 'am' end as half_day,
    fitted.stop_block,
    fitted.stop_block * 10 as first_stop_seq,
    fitted.stop_block * 10 + 9 as last_stop_seq,
    fitted.a as p_available_to_full,
    fitted.b as p_full_to_available,
    fitted.n_pairs
from {{ ref('int_occupancy__transitions_fitted') }} as fitted
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on fitted.service_date = dates.service_date
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on fitted.route_number = routes.route_number
where dates.is_tomorrow
