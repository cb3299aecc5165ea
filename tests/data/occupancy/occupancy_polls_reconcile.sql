-- Every poll is kept or dropped for a named reason, and every kept poll but a vehicle's first
-- ends one pair. A stop visit needs no poll before it.
with conflicts as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
    where n_readings > 1
),

vehicles as (
    select distinct
        route_id,
        vehicle_id
    from {{ ref('stg_occupancy__polls') }}
    anti join conflicts using (route_id, vehicle_id, observed_utc)
    where left_out is null and not is_visit
),

totals as (
    select
        (select count(*) from {{ ref('stg_occupancy__polls') }}) as n_read,
        (select count(*) from vehicles) as n_vehicles,
        (select coalesce(sum(n_pairs), 0) from {{ ref('occupancy__pair_outcomes') }}) as n_pairs,
        (select coalesce(sum(n_polls), 0) from {{ ref('occupancy__poll_outcomes') }}) as n_counted,
        (
            select coalesce(sum(n_polls), 0) from {{ ref('occupancy__poll_outcomes') }}
            where outcome = 'kept'
        ) as n_kept
)

select * from totals
where n_read != n_counted or n_kept != n_vehicles + n_pairs
