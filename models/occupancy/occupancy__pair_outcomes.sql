select outcome, count(*) as n_pairs
from {{ ref('int_occupancy__polls_paired') }}
where outcome is not null
group by outcome
