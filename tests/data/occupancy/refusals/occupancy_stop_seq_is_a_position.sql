select
    concat(
        'polls: stop_seq on route ', route_id, ' runs from ', min(stop_seq), ' to ', max(stop_seq),
        ', and the limit is 10,000 stops. It must be the position of the stop, not its id.'
    ) as message
from {{ ref('int_occupancy__stops_seen') }}
group by route_id
having sum(n_stops_ended) > 10000
order by message
