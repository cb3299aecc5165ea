{# Each metric with its cluster-bootstrap percentile interval. #}
{% macro metric_intervals(relation, keys, metrics=cutline.metric_names()) -%}
    with intervals__resampled as ({{ cutline.resampled_metrics(relation, keys, metrics) }})

    select * from ({{ cutline.replicate_intervals('intervals__resampled', keys) }}) as intervals
{%- endmacro %}

{# The same, from the rows of `resampled_metrics`. #}
{% macro replicate_intervals(resampled, keys, confidence=cutline.setting('confidence')) -%}
    with intervals__percentiles as (
        select
            *,
            cutline_percentile_interval(replicates, {{ confidence }}) as percentiles
        from {{ resampled }}
    )

    select
        {{ cutline.key_list(keys) }} metric,
        estimate,
        percentiles.ci_lower,
        percentiles.ci_upper,
        n_events,
        n_positives,
        n_clusters,
        case when estimate is not null then percentiles.n_undefined end as n_undefined_replicates
    from intervals__percentiles
{%- endmacro %}
