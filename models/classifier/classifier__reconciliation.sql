with counts as (
    select * from {{ ref('int_classifier__rows_counted') }}
),

strata as (
    select * from {{ ref('int_classifier__strata') }}
),

reasons as (
    select
        model,
        split,
        'new' as reason,
        n_rows
    from counts
    where split = 'new'
    union all
    select
        model,
        split,
        'zero_weight' as reason,
        n_zero_weight as n_rows
    from counts
    where split <> 'new'
    union all
    select
        model,
        split,
        'immature' as reason,
        n_immature as n_rows
    from strata
    union all
    select
        model,
        split,
        'used' as reason,
        n_labelled as n_rows
    from strata
    union all
    select
        model,
        split,
        concat('unlabelled_', treatment) as reason,
        n_unlabelled as n_rows
    from strata
)

select
    model,
    split,
    reason,
    cast(sum(n_rows) as bigint) as n_rows
from reasons
where n_rows > 0
group by model, split, reason
