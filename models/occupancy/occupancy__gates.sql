select
    cohort,
    cohort_kind,
    first_date,
    last_date,
    n_dates,
    n_events,
    n_positives,
    n_dates_with_full,
    n_dates_up_to_freeze,
    n_dates_after_freeze,
    n_negatives,
    gate,
    names_winner
from {{ ref('int_occupancy__cohorts_gated') }}
where is_label
