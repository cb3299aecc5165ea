with intervals as (
    {{ cutline.replicate_intervals(ref('int_occupancy__metrics_resampled'), ['model', 'cohort']) }}
)

select
    intervals.model,
    intervals.cohort,
    intervals.metric,
    gates.cohort_kind,
    intervals.estimate,
    intervals.ci_lower,
    intervals.ci_upper,
    gates.n_events,
    gates.n_positives,
    gates.n_dates,
    intervals.n_undefined_replicates,
    gates.gate
from intervals
inner join {{ ref('occupancy__gates') }} as gates on intervals.cohort = gates.cohort
