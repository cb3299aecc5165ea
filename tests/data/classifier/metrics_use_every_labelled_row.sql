with given as (
    select
        model,
        split,
        sum(n_labelled) as n_labelled
    from {{ ref('int_classifier__strata') }}
    group by model, split
),

used as (
    select * from {{ ref('classifier__metrics') }}
    where segment = '(all)'
)

select given.*
from given
left join used on given.model = used.model and given.split = used.split
where given.n_labelled <> coalesce(used.n_events - used.n_unknown, 0)
