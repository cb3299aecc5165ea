with resampled as (
    select * from {{ ref('int_occupancy__metrics_resampled') }}
    where not is_label
),

gates as (
    select * from {{ ref('int_occupancy__cohorts_gated') }}
    where not is_label
)

{{ cutline.gated_metrics('resampled', 'gates') }}
