with notes as (
    select * from {{ ref('int_classifier__policy_notes') }}
    union
    select * from {{ ref('int_classifier__day_notes') }}
    union
    select * from {{ ref('int_classifier__input_notes') }}
),

models as (
    select count(distinct model) as n_models from {{ ref('int_classifier__rows_counted') }}
)

-- What holds for every model is said once.
select distinct
    notes.topic,
    case
        when
            count(*) over (partition by notes.topic, notes.message) = models.n_models
            then notes.message
        else concat('Model ', notes.model, ': ', notes.message)
    end as message
from notes
cross join models
union all
select
    'no_policy' as topic,
    concat(
        case when model = '(all)' then '' else concat('Model ', model, ': ') end,
        'No row can be evaluated, because each is in split new or has weight 0.'
    ) as message
from {{ ref('int_classifier__rows_counted') }}
group by model
having sum(case when split = 'new' then 0 else n_labelled + n_unlabelled end) = 0
