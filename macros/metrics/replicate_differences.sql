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
            models.cluster_share,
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

    -- With few clusters, percentiles are too close together. Those of a ranking metric are the
    -- clusters of its rarer class.
    differences__margins as (
        select
            *,
            (percentiles.ci_upper - percentiles.ci_lower) / 2
            * ({{ cutline.student_stretch('cluster_share', level) }} - 1) as margin,
            {{ cutline.possible_bias('estimate - baseline_estimate') }} as bias,
            case when metric = 'log_loss' then {{ cutline.infinity() }} else 1 end as largest
        from differences__percentiles
    )

    select
        {{ cutline.key_list(keys) }} model,
        baseline,
        metric,
        estimate,
        baseline_estimate,
        estimate - baseline_estimate as difference,
        {{ cutline.clipped('percentiles.ci_lower - margin - greatest(bias, 0)', '-largest', 'largest') }} as ci_lower,
        {{ cutline.clipped('percentiles.ci_upper + margin - least(bias, 0)', '-largest', 'largest') }} as ci_upper,
        n_events,
        n_positives,
        n_clusters,
        case
            when estimate - baseline_estimate is not null then percentiles.n_undefined
        end as n_undefined_replicates
    from differences__margins
{%- endmacro %}
