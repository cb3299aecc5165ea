with resampled as (
    select * from {{ ref('int_occupancy__metrics_resampled') }}
    where is_label
),

gates as (
    select * from {{ ref('int_occupancy__cohorts_gated') }}
    where is_label
)

select
    model,
    cohort,
    metric,
    cohort_kind,
    estimate,
    ci_lower,
    ci_upper,
    n_events,
    n_positives,
    n_dates,
    n_undefined_replicates,
    gate
from ({{ cutline.gated_metrics('resampled', 'gates') }}) as metrics
