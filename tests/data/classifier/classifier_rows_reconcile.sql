-- Every input row is counted once, and the rows counted as used or new reach their tables.
with differences as (
    select
        model,
        'input' as total,
        count(*) as n_rows
    from {{ ref('stg_classifier__predictions') }}
    group by model
    union all
    select
        model,
        'input' as total,
        -n_rows as n_rows
    from {{ ref('classifier__reconciliation') }}
    union all
    select
        model,
        'used' as total,
        count(is_positive) as n_rows
    from {{ ref('int_classifier__events') }}
    group by model
    union all
    select
        model,
        'new' as total,
        count(*) as n_rows
    from {{ ref('classifier__decisions') }}
    group by model
    union all
    select
        model,
        reason as total,
        -n_rows as n_rows
    from {{ ref('classifier__reconciliation') }}
    where reason in ('used', 'new')
)

select
    model,
    total
from differences
group by model, total
having sum(n_rows) <> 0
