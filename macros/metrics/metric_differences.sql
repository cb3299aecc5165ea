{# Each model less each other model (or each of `baselines`), on the events that both scored and on
   shared draws. The relation also has `model` and the `event_keys`. #}
{% macro metric_differences(
    relation, keys, metrics=cutline.metric_names(), baselines=none, event_keys=['event_id']
) -%}
    with differences__events as ({{ cutline.common_events(relation, keys, event_keys) }}),

    differences__resampled as (
        {{ cutline.resampled_metrics('differences__events', cutline.common_keys(keys), metrics) }}
    )

    select * from ({{ cutline.common_differences('differences__resampled', keys, baselines) }}) as differences
{%- endmacro %}

{# The same, from the `resampled_metrics` of `common_events`. #}
{% macro common_differences(resampled, keys, baselines=none) -%}
    select
        {{ cutline.key_list(keys) }} model, baseline, metric, estimate, baseline_estimate, difference,
        ci_lower, ci_upper, n_events, n_positives, n_clusters, n_undefined_replicates
    from ({{ cutline.replicate_differences(
        resampled,
        keys + ['first_set', 'second_set'],
        baselines,
        pairs='models.event_set <> baselines.event_set or models.first_set = models.second_set'
    ) }}) as pairs
{%- endmacro %}
