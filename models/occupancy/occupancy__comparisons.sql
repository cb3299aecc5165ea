-- Every model forecasts every label, so within a cohort they share their events and their draws.
with differences as (
    {{ cutline.replicate_differences(
        ref('int_occupancy__metrics_resampled'), ['cohort'], ['base_rate', 'point_only']
    ) }}
)

select
    differences.model,
    differences.baseline,
    differences.cohort,
    differences.metric,
    gates.cohort_kind,
    differences.estimate,
    differences.baseline_estimate,
    differences.difference,
    differences.ci_lower,
    differences.ci_upper,
    gates.gate,
    case
        when not gates.names_winner then 'too_little_data'
        when not coalesce(differences.ci_lower > 0 or differences.ci_upper < 0, false)
            then 'undecided'
        when (differences.ci_lower > 0) = (differences.metric in ('roc_auc', 'average_precision'))
            then differences.model
        else differences.baseline
    end as verdict
from differences
inner join {{ ref('occupancy__gates') }} as gates on differences.cohort = gates.cohort
