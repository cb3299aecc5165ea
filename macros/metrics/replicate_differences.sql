{# `metric_differences`, from the rows of `resampled_metrics` with `model` among their keys. The
   caller vouches that within `keys` all models have the same events and cluster ids. #}
{% macro replicate_differences(
    resampled, keys, baselines=none, pairs='true', confidence=cutline.setting('confidence')
) -%}
    with differences__percentiles as (
        select
            {{ cutline.key_list(keys, 'models') }} models.model,
            baselines.model as baseline,
            models.metric,
            models.estimate,
            baselines.estimate as baseline_estimate,
            models.n_events,
            models.n_positives,
            models.n_clusters,
            cutline_difference_interval(models.replicates, baselines.replicates, {{ confidence }}) as percentiles
        from {{ resampled }} as models
        inner join {{ resampled }} as baselines
            on {{ cutline.same_keys(keys + ['metric'], 'models', 'baselines') }}
        where
            models.model <> baselines.model
            and ({{ pairs }})
            {%- if baselines %}
            and baselines.model in ({{ cutline.values_of(baselines, 'model', 'text') }})
            {%- endif %}
    )

    select
        {{ cutline.key_list(keys) }} model,
        baseline,
        metric,
        estimate,
        baseline_estimate,
        estimate - baseline_estimate as difference,
        percentiles.ci_lower,
        percentiles.ci_upper,
        n_events,
        n_positives,
        n_clusters,
        case
            when estimate - baseline_estimate is not null then percentiles.n_undefined
        end as n_undefined_replicates
    from differences__percentiles
{%- endmacro %}
