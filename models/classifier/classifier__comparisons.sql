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
        coalesce(differences.ci_upper, of_model.ci_upper - of_baseline.ci_lower) as upper_end,
        differences.metric in ('roc_auc', 'average_precision') as is_higher_better
    from differences
    left join bounds as of_model
        on
            differences.model = of_model.model
            and {{ cutline.same_keys(same_figure, 'differences', 'of_model') }}
    left join bounds as of_baseline
        on
            differences.baseline = of_baseline.model
            and {{ cutline.same_keys(same_figure, 'differences', 'of_baseline') }}
)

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
    case
        when is_resampled and (lower_end > 1e-9 or upper_end < -1e-9)
            then case when (lower_end > 0) = is_higher_better then model else baseline end
    end as winner,
    n_events,
    n_positives,
    n_clusters,
    n_undefined_replicates
from bounded
