select
    poll_outcome as outcome,
    cast(sum(n_polls) as bigint) as n_polls
from {{ ref('int_occupancy__outcomes_counted') }}
group by poll_outcome
