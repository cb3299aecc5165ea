with outcomes as (
    select * from {{ ref('int_occupancy__outcomes_counted') }}
),

totals as (
    select
        route_id,
        cast(sum(n_polls) as bigint) as n_polls,
        cast(sum(case when is_reading then n_polls else 0 end) as bigint) as n_readings,
        cast(sum(case when loss is not null then n_polls else 0 end) as bigint) as n_lost,
        sum(case when loss = 'step_back' then n_polls else 0 end) as n_steps_back
    from outcomes
    group by route_id
),

causes as (
    select
        route_id,
        loss,
        row_number() over (partition by route_id order by sum(n_polls) desc, loss asc) as loss_rank
    from outcomes
    where loss is not null
    group by route_id, loss
),

hidden as (
    select
        routes.route_id,
        {{ cutline.ratio(
            'count(case when labels.follows_hidden_bus then 1 end)',
            'count(labels.follows_hidden_bus)'
        ) }} as hidden_vehicle_share
    from {{ ref('int_occupancy__targets_termed') }} as labels
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on labels.route_number = routes.route_number
    where labels.is_label
    group by routes.route_id
)

select
    totals.route_id,
    totals.n_polls,
    totals.n_readings,
    totals.n_lost,
    causes.loss as main_loss,
    hidden.hidden_vehicle_share,
    {{ cutline.ratio('totals.n_lost', 'totals.n_lost + totals.n_readings') }} as lost_share,
    -- Each step back also spoils the step after it, which then looks like a skip.
    totals.n_lost >= 20
    and (totals.n_lost > totals.n_readings or 2 * totals.n_steps_back > totals.n_readings)
        as is_lost
from totals
left join causes on totals.route_id = causes.route_id and causes.loss_rank = 1
left join hidden on totals.route_id = hidden.route_id
