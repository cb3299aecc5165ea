select
    outcome,
    cast(sum(n_pairs) as bigint) as n_pairs
from {{ ref('int_occupancy__pairs_counted') }}
where outcome is not null
group by outcome
