{% set n_models = cutline.reading_models() | length %}

with resampled as (
    select * from {{ ref('int_occupancy__metrics_resampled') }}
    where not is_label and metric = 'brier'
),

gates as (
    select * from {{ ref('int_occupancy__cohorts_gated') }}
    where not is_label
)

-- The recommendation looks at every pair, so a winner must stand out among them all.
{{ cutline.gated_comparisons('resampled', 'gates', n_models * (n_models - 1) // 2) }}
