{# A rate and its interval, from one row for each cluster, with `hits` and `total`. `events` is the
   cluster's number of events, and a row may stand for `copies` equal clusters. `hit_weight` and
   `miss_weight` are those of `rate_upper`.

   `bootstrap` adds bootstrap_lower and bootstrap_upper, at far greater cost. It resamples the rows
   by their `cluster_id`, and takes no copies. #}
{% macro rate_intervals(
    relation,
    keys,
    events='total',
    copies='1',
    confidence=cutline.setting('confidence'),
    hit_weight='0',
    miss_weight='0',
    bootstrap=false
) -%}
    {%- set level = '(1 + ' ~ cutline.double(confidence) ~ ') / 2' -%}
    {%- set weights = {'hit_weight': 'hit_weight', 'miss_weight': 'miss_weight'} -%}
    {%- set seed = cutline.setting('seed') -%}
    with rates__clusters as (
        select
            {{ cutline.key_list(keys) }}
            {%- if bootstrap %}
            cutline_id_key({{ cutline.text('cluster_id') }}, {{ seed }}) as cluster_key,
            {%- endif %}
            {{ cutline.double('hits') }} as cluster_hits,
            {{ cutline.double('total') }} as cluster_total,
            {{ events }} as cluster_events,
            {{ copies }} as cluster_copies,
            {{ hit_weight }} as one_hit,
            {{ miss_weight }} as one_miss
        from {{ relation }}
        where total > 0
    ),

    rates__sums as (
        select
            {{ cutline.key_list(keys) }}
            {%- if bootstrap %}
            cutline_percentile_interval(
                cutline_rate_replicates(
                    {{ cutline.pack(['cluster_hits', 'cluster_total', 'cluster_key']) }},
                    {{ seed }},
                    {{ cutline.setting('bootstrap_replicates') }}
                ),
                {{ confidence }}
            ) as percentiles,
            {%- endif %}
            max(one_hit) as hit_weight,
            max(one_miss) as miss_weight,
            {{ cutline.rate_sums('cluster_hits', 'cluster_total', 'cluster_events', 'cluster_copies') }}
        from rates__clusters
        group by all
        having count(*) > 0
    )

    select
        {{ cutline.key_list(keys) }}
        hits,
        hits + misses as total,
        n_events,
        n_clusters,
        hits / (hits + misses) as estimate,
        {{ cutline.rate_lower(level, weights) }} as ci_lower,
        {{ cutline.rate_upper(level, weights) }} as ci_upper
        {%- if bootstrap %},
        percentiles.ci_lower as bootstrap_lower,
        percentiles.ci_upper as bootstrap_upper
        {%- endif %}
    from rates__sums
{%- endmacro %}
