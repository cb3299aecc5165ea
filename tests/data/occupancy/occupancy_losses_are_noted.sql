with expected as (
    select
        outcome as loss,
        n_polls as n
    from {{ ref('occupancy__poll_outcomes') }}
    where outcome not in ('kept', 'repeated')
    union all
    select
        concat('lost_', main_loss) as loss,
        count(*) as n
    from {{ ref('occupancy__routes') }}
    where is_lost
    group by main_loss
),

found as (
    select
        subject as loss,
        n_affected as n
    from {{ ref('occupancy__notes') }}
    where topic in ('conflicting', 'unknown_state', 'left_out')
    union all
    select
        topic as loss,
        n_affected as n
    from {{ ref('occupancy__notes') }}
    where topic like 'lost%'
)

{{ cutline.differing('expected', 'found', ['loss'], ['n']) }}
