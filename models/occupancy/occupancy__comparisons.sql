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
    baseline,
    cohort,
    metric,
    cohort_kind,
    estimate,
    baseline_estimate,
    difference,
    ci_lower,
    ci_upper,
    gate,
    verdict
from ({{ cutline.gated_comparisons('resampled', 'gates') }}) as comparisons
