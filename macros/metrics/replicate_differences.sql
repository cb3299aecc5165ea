{# `metric_differences`, from the rows of `resampled_metrics` with `model` among their keys. The
   caller vouches that within `keys` all models have the same events and cluster ids. #}
{% macro replicate_differences(
    resampled, keys, baselines=none, pairs='true', confidence=cutline.setting('confidence')
) -%}
    {%- set level = '(1 + ' ~ cutline.double(confidence) ~ ') / 2' -%}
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
            {{ cutline.clipped('models.cluster_share', 0, 0.5) }} as cluster_share,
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
    ),

    -- A ranking metric rests on the clusters of its rarer class. Where they are few, percentiles are
    -- too close together, as a normal interval is beside Student's.
    differences__margins as (
        select
            *,
            (percentiles.ci_upper - percentiles.ci_lower) / 2 * coalesce(
                cutline_t_quantile(1 / cluster_share - 1, {{ level }}) / sqrt(1 - cluster_share)
                / cutline_t_quantile({{ cutline.infinity() }}, {{ level }}) - 1,
                0
            ) as margin,
            case when cluster_share is null then {{ cutline.infinity() }} else 1 end as largest
        from differences__percentiles
    )

    select
        {{ cutline.key_list(keys) }} model,
        baseline,
        metric,
        estimate,
        baseline_estimate,
        estimate - baseline_estimate as difference,
        {{ cutline.clipped('percentiles.ci_lower - margin', '-largest', 'largest') }} as ci_lower,
        {{ cutline.clipped('percentiles.ci_upper + margin', '-largest', 'largest') }} as ci_upper,
        n_events,
        n_positives,
        n_clusters,
        case
            when estimate - baseline_estimate is not null then percentiles.n_undefined
        end as n_undefined_replicates
    from differences__margins
{%- endmacro %}
