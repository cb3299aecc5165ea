select
    route_id,
    service_date,
    time_band,
    last_stop_seq,
    step,
    is_point
from {{ ref('int_occupancy__pairs_spread') }}
group by all
having abs(sum(weight) - 1) > 1e-9
