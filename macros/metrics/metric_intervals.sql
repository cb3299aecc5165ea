{# Each metric with its cluster-bootstrap interval. #}
{% macro metric_intervals(relation, keys, metrics=cutline.metric_names()) -%}
    with intervals__resampled as ({{ cutline.resampled_metrics(relation, keys, metrics) }})

    select * from ({{ cutline.replicate_intervals('intervals__resampled', keys) }}) as intervals
{%- endmacro %}

{# The same, from the rows of `resampled_metrics`: the percentile interval, widened to `unseen_limits`
   or `probability_limits`. #}
{% macro replicate_intervals(
    resampled, keys, confidence=cutline.setting('confidence'), sizes=['n_events', 'n_positives', 'n_clusters']
) -%}
    {%- set level = '(1 + ' ~ cutline.double(confidence) ~ ') / 2' -%}
    with intervals__percentiles as (
        select
            {{ cutline.key_list(keys + sizes) }} metric, estimate, event_share, cluster_share, best_case,
            cutline_percentile_interval(replicates, {{ confidence }}) as percentiles
        from {{ resampled }}
    ),

    intervals__losses as ({{ cutline.probability_limits('intervals__percentiles', level) }}),

    intervals__ends as ({{ cutline.unseen_limits('intervals__losses', level) }})

    select
        {{ cutline.key_list(keys) }} metric,
        max(estimate) as estimate,
        min(least(percentiles.ci_lower, unseen_limit, lower_limit)) as ci_lower,
        max(greatest(percentiles.ci_upper, unseen_limit, upper_limit)) as ci_upper,
        {{ cutline.key_list(sizes) }}
        max(case when estimate is not null then percentiles.n_undefined end) as n_undefined_replicates
    from intervals__ends
    group by all
{%- endmacro %}
