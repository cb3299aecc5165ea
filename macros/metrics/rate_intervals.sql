{# Korn and Graubard's effective sample size. `level` is one-sided, and `variance` is that of the
   rate between clusters. One cluster shows no variance, so it counts as one event. #}
{% macro effective_events(rate, variance, n_events, n_clusters, level) -%}
    (case
        when {{ rate }} <= 0 or {{ rate }} >= 1 or {{ n_clusters }} = 1 then {{ n_clusters }}
        when {{ variance }} <= 0 then {{ n_events }}
        else least(
            {{ n_events }},
            {{ cutline.ratio('(' ~ rate ~ ') * (1 - (' ~ rate ~ '))', variance) }} * power(
                cutline_t_quantile({{ cutline.double(n_events) }} - 1, {{ cutline.double(level) }})
                / cutline_t_quantile({{ cutline.double(n_clusters) }} - 1, {{ cutline.double(level) }}),
                2
            )
        )
    end)
{%- endmacro %}

{# A rate from one row for each cluster (cluster_id, hits, total), with an interval that spans both
   the bootstrap's and Korn and Graubard's. `events` is the cluster's number of events. A row with a
   NULL cluster_id stands for `copies` equal clusters. #}
{% macro rate_intervals(
    relation,
    keys,
    events='total',
    copies='1',
    confidence=cutline.setting('confidence'),
    seed=cutline.setting('seed'),
    replicates=cutline.setting('bootstrap_replicates')
) -%}
    {%- set level = '(1 + ' ~ cutline.double(confidence) ~ ') / 2' -%}
    with rates__clusters as (
        select
            {{ cutline.key_list(keys) }}
            {{ cutline.double('hits') }} as hits,
            {{ cutline.double('total') }} as total,
            cast({{ copies }} as bigint) as copies,
            cutline_id_key({{ cutline.text('cluster_id') }}, {{ seed }}) as cluster_key,
            {{ events }} as cluster_events
        from {{ relation }}
        where total > 0
    ),

    rates__sums as (
        select
            {{ cutline.key_list(keys) }}
            sum(copies * hits) as all_hits,
            sum(copies * total) as all_total,
            sum(copies * (total - hits)) as all_misses,
            sum(copies * hits * hits) as hits_by_hits,
            sum(copies * hits * total) as hits_by_total,
            sum(copies * total * total) as total_by_total,
            sum({{ cutline.double('copies * cluster_events') }}) as n_events,
            cast(sum(copies) as bigint) as n_clusters,
            {{ cutline.pack(['hits', 'total', 'copies', 'cluster_key']) }} as clusters
        from rates__clusters
        group by all
        having count(*) > 0
    ),

    rates__estimates as (
        select
            *,
            all_hits / (all_hits + greatest(all_misses, 0)) as estimate,
            cutline_percentile_interval(
                cutline_rate_replicates(clusters, {{ seed }}, {{ replicates }}), {{ confidence }}
            ) as percentiles
        from rates__sums
    ),

    rates__variances as (
        select
            *,
            {{ cutline.ratio('n_clusters', 'n_clusters - 1') }}
            * (hits_by_hits - 2 * estimate * hits_by_total + estimate * estimate * total_by_total)
            / (all_total * all_total) as rate_variance
        from rates__estimates
    ),

    rates__effective as (
        select
            *,
            {{ cutline.effective_events('estimate', 'rate_variance', 'n_events', 'n_clusters', level) }} as n_effective
        from rates__variances
    )

    select
        {{ cutline.key_list(keys) }}
        all_hits as hits,
        all_total as total,
        n_events,
        n_clusters,
        estimate,
        least(
            {{ cutline.clopper_pearson_lower('estimate * n_effective', 'n_effective', level) }}, percentiles.ci_lower
        ) as ci_lower,
        greatest(
            {{ cutline.clopper_pearson_upper('estimate * n_effective', 'n_effective', level) }}, percentiles.ci_upper
        ) as ci_upper,
        percentiles.ci_lower as bootstrap_lower,
        percentiles.ci_upper as bootstrap_upper
    from rates__effective
{%- endmacro %}
