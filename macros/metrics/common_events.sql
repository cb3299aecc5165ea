{# For each two sets of events that models scored (`first_set`, `second_set`), those models' events
   that are in both: keys, the two sets, model, its own `event_set`, and the metrics' row shape. An
   event is common to two models when they agree on its `event_keys`, label and cluster. #}
{% macro common_events(relation, keys, event_keys) -%}
    {%- set identity = event_keys + ['is_positive', 'cluster_id'] -%}
    -- Models that scored the same events are resampled once each, and not once for every pair.
    with common__models as (
        select {{ cutline.key_list(keys) }} model, {{ cutline.fingerprint(identity) }} as event_set
        from {{ relation }}
        where weight > 0
        group by all
    ),

    common__sets as (
        select {{ cutline.key_list(keys) }} event_set, min(model) as model, count(*) as n_models
        from common__models
        group by all
    ),

    common__samples as (
        select
            {{ cutline.key_list(keys, 'models') }} models.model,
            models.event_set,
            other.model as other_model,
            least(models.event_set, other.event_set) as first_set,
            greatest(models.event_set, other.event_set) as second_set
        from common__models as models
        inner join common__sets as other on {{ cutline.same_keys(keys, 'models', 'other') }}
        where models.event_set <> other.event_set or other.n_models > 1
    ),

    common__candidates as (
        select
            {{ cutline.key_list(keys + ['model', 'score', 'weight'] + identity, 'events') }}
            samples.other_model,
            samples.event_set,
            samples.first_set,
            samples.second_set
        from {{ relation }} as events
        inner join common__samples as samples
            on {{ cutline.same_keys(keys + ['model'], 'events', 'samples') }}
        where events.weight > 0
    ),

    common__events as (
        select * from common__candidates
        where first_set = second_set
        union all
        select candidates.*
        from common__candidates as candidates
        inner join {{ relation }} as other
            on
                candidates.other_model = other.model
                and {{ cutline.same_keys(keys + identity, 'candidates', 'other') }}
        where candidates.first_set <> candidates.second_set and other.weight > 0
    )

    select
        {{ cutline.key_list(keys) }} first_set, second_set, model, event_set, score, is_positive, weight,
        coalesce({{ cutline.text('cluster_id') }}, {{ cutline.text(event_keys[0]) }}) as cluster_id
    from common__events
{%- endmacro %}

{# The keys by which to resample those events. #}
{% macro common_keys(keys) %}
    {{ return(keys + ['first_set', 'second_set', 'model', 'event_set']) }}
{% endmacro %}
