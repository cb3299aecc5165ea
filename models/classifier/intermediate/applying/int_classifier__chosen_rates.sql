{% set rates = {
    'recall': ('positives * (1 - passed_share)', 'positives'),
    'block_precision': ('positives * blocked_share', '(positives + negatives) * blocked_share'),
    'fpr': ('negatives * (1 - passed_share)', 'negatives'),
    'load': ('arrivals * cast(is_queued as integer)', 'arrivals'),
} %}
{% set confidence = cutline.setting('confidence') %}
{% set weights = {
    'miss_weight': "case when rate = 'block_precision' then negative_weight else 0 end"
} %}

with events as (
    {%- for rate, (hits, total) in rates.items() %}
        select
            run_id,
            segment,
            '{{ rate }}' as rate,
            cluster_id,
            n_events,
            {{ hits }} as event_hits,
            {{ total }} as event_total
        from {{ ref('int_classifier__segment_outcomes') }}
        where {{ total }} > 0{{ " and segment = '(all)'" if rate in ('fpr', 'load') }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

clusters as (
    select
        run_id,
        segment,
        rate,
        sum(n_events * event_hits) as own_hits,
        sum(n_events * event_total) as own_total,
        sum(n_events) as own_events,
        1 as copies
    from events
    where cluster_id is not null
    group by run_id, segment, rate, cluster_id
    union all
    select
        run_id,
        segment,
        rate,
        event_hits as own_hits,
        event_total as own_total,
        1 as own_events,
        n_events as copies
    from events
    where cluster_id is null
),

sums as (
    select
        run_id,
        segment,
        rate,
        {{ cutline.rate_sums('own_hits', 'own_total', 'own_events', 'copies') }}
    from clusters
    group by run_id, segment, rate
)

select
    run_id,
    segment,
    rate,
    hits / (hits + misses) as estimate,
    n_events,
    {%- for side, level in {'ci': '(1 + ' ~ confidence ~ ') / 2',
        'one_sided': confidence}.items() %}
        {%- set days = dict(weights, day_variance='coalesce(' ~ side ~ '_day_variance, 0)') %}
        {%- set campaigns = dict(days, campaign_variance='coalesce(campaign_variance, 0)') %}
        {{ cutline.rate_lower(level, campaigns) }} as {{ side }}_lower,
        -- Campaigns that were not seen excuse no limit that was seen to break.
        {{ cutline.rate_upper(level, campaigns if side == 'ci' else days) }} as {{ side }}_upper,
    {%- endfor %}
    coalesce({{ cutline.dispersion() }}, 0) as dispersion
from sums
inner join {{ ref('int_classifier__run_loads') }} using (run_id)
left join {{ ref('int_classifier__run_spread') }} using (run_id, rate)
