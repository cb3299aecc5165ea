with repeated as (
    select * from {{ ref('int_occupancy__instants_repeated') }}
),

counts as (
    select
        'kept' as outcome,
        sum(n_pairs) as n_polls
    from {{ ref('int_occupancy__pairs_counted') }}
    union all
    select
        'unknown_state' as outcome,
        count(*) as n_polls
    from {{ ref('stg_occupancy__polls') }}
    where not is_state_known
    union all
    select
        'repeated' as outcome,
        sum(n_polls - n_readings) as n_polls
    from repeated
    union all
    select
        'conflicting' as outcome,
        sum(n_readings) as n_polls
    from repeated
    where n_readings > 1
)

select
    outcome,
    cast(n_polls as bigint) as n_polls
from counts
where n_polls > 0
