-- Weekdays say nothing of a weekend's loads, nor even that the route then runs.
select distinct
    route_number,
    is_weekend
from {{ ref('int_occupancy__targets_termed') }}
where is_tomorrow and n_readings > 0
