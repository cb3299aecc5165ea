with answers as (
    select 1 as answer from {{ ref('verification__operating_points') }}
    where is_chosen
    union all
    select 1 as answer from {{ ref('verification__notes') }}
    where topic = 'no_policy'
)

select has_input
from {{ ref('int_verification__design') }}
where has_input and (select count(*) from answers) <> 1
