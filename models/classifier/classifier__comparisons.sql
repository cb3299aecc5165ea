{%- set same_figure = ['split', 'metric', 'n_events'] %}
with differences as (
    select * from {{ ref('int_classifier__differences') }}
),

bounds as (
    select * from {{ ref('classifier__metrics') }}
    where segment = '(all)' and interval_kind = 'bounds'
),

-- Two models' bounds also bound their difference, provided that they cover just the common events.
bounded as (
    select
        differences.*,
        differences.ci_lower is not null as is_resampled,
        coalesce(differences.ci_lower, of_model.ci_lower - of_baseline.ci_upper) as lower_end,
        coalesce(differences.ci_upper, of_model.ci_upper - of_baseline.ci_lower) as upper_end
    from differences
    left join bounds as of_model
        on
            differences.model = of_model.model
            and {{ cutline.same_keys(same_figure, 'differences', 'of_model') }}
    left join bounds as of_baseline
        on
            differences.baseline = of_baseline.model
            and {{ cutline.same_keys(same_figure, 'differences', 'of_baseline') }}
),

compared as (
    select
        model,
        baseline,
        split,
        metric,
        estimate,
        baseline_estimate,
        difference,
        lower_end as ci_lower,
        upper_end as ci_upper,
        case
            when is_resampled then 'bootstrap'
            when lower_end is not null then 'bounds'
        end as interval_kind,
        n_events,
        n_positives,
        n_clusters,
        n_undefined_replicates
    from bounded
    union all
    select
        model,
        baseline,
        split,
        metric,
        estimate,
        baseline_estimate,
        difference,
        ci_lower,
        ci_upper,
        case when ci_lower is not null then 'paired_t' end as interval_kind,
        n_events,
        n_positives,
        n_clusters,
        null as n_undefined_replicates
    from {{ ref('int_classifier__policy_differences') }}
),

models as (
    select count(distinct model) as n_models from {{ ref('int_classifier__groups') }}
),

-- A reference is tried against each model, and a model against each other one.
counted as (
    select
        *,
        case
            when baseline in ('(nothing)', '(production)', '(baseline)') then n_models
            else n_models * (n_models - 1) / 2
        end as n_comparisons
    from compared
    cross join models
)

select
    model,
    baseline,
    split,
    metric,
    estimate,
    baseline_estimate,
    difference,
    ci_lower,
    ci_upper,
    interval_kind,
    case
        when interval_kind <> 'bounds'
            then
                {{ cutline.winner(
                    'model', 'baseline', 'metric', 'ci_lower', 'ci_upper', 'n_comparisons'
                ) }}
    end as winner,
    n_events,
    n_positives,
    n_clusters,
    n_undefined_replicates
from counted
