with pairs as (
    select
        routes.route_id,
        pairs.outcome,
        pairs.loss,
        pairs.is_reading,
        sum(pairs.n_pairs) as n_pairs
    from {{ ref('int_occupancy__pairs_counted') }} as pairs
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on pairs.route_number = routes.route_number
    group by all
),

repeated as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
),

dropped as (
    select
        coalesce(route_id, '(unknown)') as route_id,
        left_out as outcome,
        1 as n_polls
    from {{ ref('stg_occupancy__polls') }}
    where left_out is not null
    union all
    select
        route_id,
        'repeated' as outcome,
        n_polls - n_readings as n_polls
    from repeated
    where n_polls > n_readings
    union all
    select
        route_id,
        'conflicting' as outcome,
        n_readings as n_polls
    from repeated
    where n_readings > 1
)

select
    route_id,
    'kept' as poll_outcome,
    outcome as pair_outcome,
    loss,
    is_reading,
    cast(n_pairs as bigint) as n_polls
from pairs
union all
select
    route_id,
    outcome as poll_outcome,
    null as pair_outcome,
    case when outcome not in ('repeated', 'out_of_service') then outcome end as loss,
    false as is_reading,
    cast(sum(n_polls) as bigint) as n_polls
from dropped
group by route_id, outcome
