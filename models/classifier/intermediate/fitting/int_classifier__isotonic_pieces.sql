{{ config(materialized='view') }}

with knots as (
    select * from {{ ref('int_classifier__calibrator_fits') }}
    where calibrator = 'isotonic'
)

select
    model,
    knot as lower_score,
    value as lower_value,
    lead(knot, 1, {{ cutline.infinity() }}) over (partition by model order by knot) as upper_score,
    coalesce(lead(value) over (partition by model order by knot), value) as upper_value
from knots
union all
select
    model,
    -{{ cutline.infinity() }} as lower_score,
    min(value) as lower_value,
    min(knot) as upper_score,
    min(value) as upper_value
from knots
group by model
