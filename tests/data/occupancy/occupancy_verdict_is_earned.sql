with verdict as (
    select * from {{ ref('occupancy__verdict') }}
),

briers as (
    select * from {{ ref('occupancy__reading_comparisons') }}
    where cohort = '(all)' and lead_s = {{ cutline.setting('forecast_lead_s') }}
)

select 'not one row' as problem from verdict
-- Under dbt's --empty every relation reads as empty, even a seed.
having count(*) != 1 and (select count(*) from {{ ref('occupancy_sentences') }}) > 0
union all
select 'not the figure in the tables' as problem
from briers
cross join verdict
where
    verdict.model is null
    or (
        briers.model = verdict.model
        and not coalesce(abs(briers.estimate - verdict.brier) < 1e-9, false)
    )
union all
select 'a pass with a route lost' as problem
from verdict
cross join {{ ref('occupancy__routes') }} as routes
where verdict.status = 'holds' and routes.is_lost
union all
select 'a pass that does not beat the base rate' as problem
from verdict
anti join briers on verdict.model = briers.verdict and briers.baseline = 'base_rate'
where verdict.status = 'holds'
