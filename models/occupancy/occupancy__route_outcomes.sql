select
    route_id,
    poll_outcome,
    pair_outcome,
    cast(sum(n_polls) as bigint) as n_polls
from {{ ref('int_occupancy__outcomes_counted') }}
group by route_id, poll_outcome, pair_outcome
