-- Every poll is kept or dropped for a named reason, and every kept poll but a vehicle's first
-- ends one pair. A stop visit needs no poll before it, and conflicts may take all of a vehicle's.
with vehicles as (
    select distinct vehicle_number from {{ ref('int_occupancy__journeys_numbered') }}
    where not is_visit
),

polls as (
    select
        coalesce(sum(n_polls), 0) as n_counted,
        coalesce(sum(case when outcome = 'kept' then n_polls end), 0) as n_kept,
        coalesce(sum(case when outcome = 'conflicting' then n_polls end), 0) as n_conflicting
    from {{ ref('occupancy__poll_outcomes') }}
),

totals as (
    select
        polls.*,
        (select count(*) from {{ ref('stg_occupancy__polls') }}) as n_read,
        (select count(*) from vehicles) as n_vehicles,
        (select coalesce(sum(n_pairs), 0) from {{ ref('occupancy__pair_outcomes') }}) as n_pairs
    from polls
)

select * from totals
where
    n_read != n_counted
    or n_kept - n_pairs not between greatest(n_vehicles - n_conflicting / 2, 0) and n_vehicles
