{# Each model less each other model (or each of `baselines`), on the events that both scored and on
   shared draws. The relation also has `model` and the `event_keys`. An event is common to two
   models when they agree on its keys, label and cluster. #}
{% macro metric_differences(
    relation, keys, metrics=cutline.metric_names(), baselines=none, event_keys=['event_id']
) -%}
    {%- set identity = event_keys + ['is_positive', 'cluster_id'] -%}
    -- Models that scored the same events are resampled once each, and not once for every pair.
    with differences__models as (
        select {{ cutline.key_list(keys) }} model, {{ cutline.fingerprint(identity) }} as event_set
        from {{ relation }}
        where weight > 0
        group by all
    ),

    differences__sets as (
        select {{ cutline.key_list(keys) }} event_set, min(model) as model, count(*) as n_models
        from differences__models
        group by all
    ),

    differences__samples as (
        select
            {{ cutline.key_list(keys, 'models') }} models.model,
            models.event_set,
            other.model as other_model,
            least(models.event_set, other.event_set) as first_set,
            greatest(models.event_set, other.event_set) as second_set
        from differences__models as models
        inner join differences__sets as other on {{ cutline.same_keys(keys, 'models', 'other') }}
        where models.event_set <> other.event_set or other.n_models > 1
    ),

    differences__candidates as (
        select
            {{ cutline.key_list(keys + ['model', 'score', 'weight'] + identity, 'events') }}
            samples.other_model,
            samples.event_set,
            samples.first_set,
            samples.second_set
        from {{ relation }} as events
        inner join differences__samples as samples
            on {{ cutline.same_keys(keys + ['model'], 'events', 'samples') }}
        where events.weight > 0
    ),

    differences__common as (
        select * from differences__candidates
        where first_set = second_set
        union all
        select candidates.*
        from differences__candidates as candidates
        inner join {{ relation }} as other
            on
                candidates.other_model = other.model
                and {{ cutline.same_keys(keys + identity, 'candidates', 'other') }}
        where candidates.first_set <> candidates.second_set and other.weight > 0
    ),

    {%- set sample_keys = keys + ['first_set', 'second_set'] %}
    differences__events as (
        select
            {{ cutline.key_list(sample_keys) }} model, event_set, score, is_positive, weight,
            coalesce({{ cutline.text('cluster_id') }}, {{ cutline.text(event_keys[0]) }}) as cluster_id
        from differences__common
    ),

    differences__resampled as (
        {{ cutline.resampled_metrics('differences__events', sample_keys + ['model', 'event_set'], metrics) }}
    ),

    differences__pairs as (
        {{ cutline.replicate_differences(
            'differences__resampled',
            sample_keys,
            baselines,
            pairs='models.event_set <> baselines.event_set or models.first_set = models.second_set'
        ) }}
    )

    select
        {{ cutline.key_list(keys) }} model, baseline, metric, estimate, baseline_estimate, difference,
        ci_lower, ci_upper, n_events, n_positives, n_clusters, n_undefined_replicates
    from differences__pairs
{%- endmacro %}
