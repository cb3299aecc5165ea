with pairs as (
    select
        route_number,
        is_repeated,
        is_conflicting,
        outcome,
        loss,
        is_reading,
        cast(sum(n_pairs) as bigint) as n_polls
    from {{ ref('int_occupancy__pairs_counted') }}
    group by all
),

left_out as (
    select
        coalesce(route_id, '(unknown)') as route_id,
        left_out as outcome,
        count(*) as n_polls
    from {{ ref('stg_occupancy__polls') }}
    where left_out is not null
    group by all
)

select
    routes.route_id,
    case
        when pairs.is_repeated then 'repeated'
        when pairs.is_conflicting then 'conflicting'
        else 'kept'
    end as poll_outcome,
    pairs.outcome as pair_outcome,
    pairs.loss,
    pairs.is_reading,
    pairs.n_polls
from pairs
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on pairs.route_number = routes.route_number
union all
select
    route_id,
    outcome as poll_outcome,
    null as pair_outcome,
    nullif(outcome, 'out_of_service') as loss,
    false as is_reading,
    n_polls
from left_out
