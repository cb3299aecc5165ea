with counts as (
    select
        counted.*,
        pooled.a as prior_a,
        pooled.b as prior_b
    from {{ ref('int_occupancy__transitions_counted') }} as counted
    inner join {{ ref('int_occupancy__transitions_pooled') }} as pooled
        on counted.service_date = pooled.service_date
    where counted.n_pairs > 0
)

select *
from ({{ cutline.fitted_transitions(
    'counts', ['route_number', 'is_pm', 'stop_block'], '5'
) }}) as fitted
