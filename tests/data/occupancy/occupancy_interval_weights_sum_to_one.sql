select
    route_number,
    last_stop_number,
    step
from {{ ref('int_occupancy__spans_spread') }}
group by all
having abs(sum(weight) - 1) > 1e-9
