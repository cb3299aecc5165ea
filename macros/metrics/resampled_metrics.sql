{# keys, metric, replicates: each metric's bootstrap values, as a blob, with the shares and the
   `best_case` that its limits read. Keys with the same set of cluster ids share their draws. Keys with
   a missing label get no row. `clusters` may name a smaller relation with the same `cluster_id`s. #}
{% macro metric_replicates(
    relation,
    keys,
    metrics=cutline.metric_names(),
    seed=cutline.setting('seed'),
    replicates=cutline.setting('bootstrap_replicates'),
    prior=cutline.setting('dcf_prior'),
    bins=cutline.setting('calibration_bins'),
    clusters=none
) -%}
    with replicates__clusters as (
        select cluster_id, cutline_id_key({{ cutline.text('cluster_id') }}, {{ seed }}) as cluster_key
        from (select distinct cluster_id from {{ clusters or relation }}) as clusters
    ),

    replicates__events as (
        select
            {{ cutline.key_list(keys, 'source') }}
            {{ cutline.double('source.score') }} as score,
            {{ cutline.signed_weight() }} as signed_weight,
            clusters.cluster_key
        from {{ relation }} as source
        left join replicates__clusters as clusters on source.cluster_id = clusters.cluster_id
        where source.weight > 0
    ),

    replicates__blocks as (
        select
            {{ cutline.key_list(keys) }}
            {{ cutline.pack(['score', 'signed_weight', 'cluster_key']) }} as events
        from replicates__events
        group by all
        having bool_and(signed_weight <> 0)
    ),

    -- The kernel draws replicates 256 at a time.
    replicates__parts as (
        {{ cutline.in_parts('replicates__blocks', 'events', 'least(ceil(' ~ replicates ~ ' / 256), 16)') }}
    ),

    replicates__drawn as (
        select
            {{ cutline.key_list(keys) }} part,
            {{ cutline.unpack(
                "cutline_metric_replicates(events, '" ~ metrics | join(',') ~ "', "
                ~ [seed, replicates, prior, bins, 'cast(part as bigint)', 'cast(n_parts as bigint)'] | join(', ') ~ ')'
            ) }} as drawn
        from replicates__parts
    )

    select
        {{ cutline.key_list(keys) }} drawn.metric,
        {{ cutline.joined_parts('drawn.replicates') }} as replicates,
        max(drawn.event_share) as event_share,
        max(drawn.cluster_share) as cluster_share,
        max(drawn.best_case) as best_case
    from replicates__drawn
    group by {{ cutline.key_list(keys) }} drawn.metric
{%- endmacro %}

{# Of rows that each stand for `n_events`, whatever their weight. An event with no cluster id is a
   cluster of its own. #}
{% macro sample_sizes(tallies, keys) -%}
    select
        {{ cutline.key_list(keys) }}
        cast(sum(tallies.n_events) as bigint) as n_events,
        cast(sum(case when is_positive then tallies.n_events else 0 end) as bigint) as n_positives,
        count(distinct cluster_id) + cast(sum(case when cluster_id is null then tallies.n_events else 0 end) as bigint) as n_clusters
    from {{ tallies }} as tallies
    group by all
{%- endmacro %}

{# keys, metric, estimate, the sample sizes and replicates: the input of `replicate_intervals` and
   `replicate_differences`. What is stored already need not be worked out again: `counts` may name
   the relation's `threshold_counts`, `bins` its `bin_totals`, and `tallies` its `n_events` by keys,
   cluster_id and is_positive. #}
{% macro resampled_metrics(relation, keys, metrics=cutline.metric_names(), counts=none, bins=none, tallies=none) -%}
    {%- set each_event = '(select ' ~ cutline.key_list(keys) ~ 'cluster_id, is_positive, 1 as n_events from ' ~ relation ~ ' where weight > 0)' -%}
    with resampled__ranking as (
        {%- if counts %}
        with resampled__columns as ({{ cutline.curve_metrics(counts, keys) }})
        {{ cutline.metrics_as_rows('resampled__columns', keys, cutline.ranking_metric_names()) }}
        {%- else %}
        {{ cutline.ranking_metrics(relation, keys) }}
        {%- endif %}
    ),

    resampled__probability as ({{ cutline.probability_metrics(relation, keys, totals=bins) }}),

    resampled__estimates as (
        select * from resampled__ranking
        union all
        select * from resampled__probability
    ),

    resampled__sizes as ({{ cutline.sample_sizes(tallies or each_event, keys) }}),

    resampled__replicates as ({{ cutline.metric_replicates(relation, keys, metrics, clusters=tallies) }})

    select
        {{ cutline.key_list(keys, 'estimates') }}
        estimates.metric,
        estimates.estimate,
        sizes.n_events,
        sizes.n_positives,
        sizes.n_clusters,
        drawn.replicates,
        drawn.event_share,
        drawn.cluster_share,
        drawn.best_case
    from resampled__estimates as estimates
    inner join resampled__sizes as sizes on {{ cutline.same_keys(keys, 'estimates', 'sizes') }}
    left join resampled__replicates as drawn
        on {{ cutline.same_keys(keys + ['metric'], 'estimates', 'drawn') }}
    where estimates.metric in ('{{ metrics | join("', '") }}')
{%- endmacro %}
