{# The columns that the tables of metrics share. `resampled` and `gates` are of one kind of target. #}
{% macro gated_metrics(resampled, gates) -%}
    select
        intervals.model,
        intervals.lead_s,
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
    from ({{ cutline.replicate_intervals(resampled, ['model', 'lead_s', 'cohort']) }}) as intervals
    inner join {{ gates }} as gates on intervals.cohort = gates.cohort
{%- endmacro %}

{# All pairs of models. Each forecasts every target, so they share their events and their draws. #}
{% macro gated_comparisons(resampled, gates, n_comparisons='1') -%}
    select
        differences.model,
        differences.baseline,
        differences.lead_s,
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
            else coalesce({{ cutline.winner(
                'differences.model', 'differences.baseline', 'differences.metric',
                'differences.ci_lower', 'differences.ci_upper', n_comparisons
            ) }}, 'undecided')
        end as verdict
    from ({{ cutline.replicate_differences(resampled, ['lead_s', 'cohort']) }}) as differences
    inner join {{ gates }} as gates on differences.cohort = gates.cohort
{%- endmacro %}
