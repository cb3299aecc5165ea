-- The routes' polls add up to the network's, and each reading stands once in the timetable.
with outcomes as (
    select * from {{ ref('occupancy__route_outcomes') }}
),

expected as (
    select
        concat('poll ', outcome) as figure,
        n_polls as n
    from {{ ref('occupancy__poll_outcomes') }}
    union all
    select
        concat('pair ', outcome) as figure,
        n_pairs as n
    from {{ ref('occupancy__pair_outcomes') }}
    union all
    select
        concat('polls of ', route_id) as figure,
        n_polls as n
    from {{ ref('occupancy__routes') }}
    union all
    select
        concat('readings of ', route_id) as figure,
        n_readings as n
    from {{ ref('occupancy__routes') }}
    where n_readings > 0
),

found as (
    select
        concat('poll ', poll_outcome) as figure,
        sum(n_polls) as n
    from outcomes
    group by poll_outcome
    union all
    select
        concat('pair ', pair_outcome) as figure,
        sum(n_polls) as n
    from outcomes
    where pair_outcome is not null
    group by pair_outcome
    union all
    select
        concat('polls of ', route_id) as figure,
        sum(n_polls) as n
    from outcomes
    group by route_id
    union all
    select
        concat('readings of ', route_id) as figure,
        sum(n_readings) as n
    from {{ ref('occupancy__timetable') }}
    group by route_id
)

{{ cutline.differing('expected', 'found', ['figure'], ['n']) }}
