with expected as (
    select n_events from {{ ref('occupancy__gates') }}
    where cohort = '(all)'
),

models as (
    {{ cutline.values_of(cutline.forecast_models(), 'model', 'text') }}
),

scored as (
    select
        model,
        sum(weight) as n_events
    from {{ ref('int_occupancy__forecasts_counted') }}
    where score between 0 and 1
    group by model
)

select models.model
from models
cross join expected
left join scored on models.model = scored.model
where scored.n_events is distinct from expected.n_events
