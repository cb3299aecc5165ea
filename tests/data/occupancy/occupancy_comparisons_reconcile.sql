-- Every ordered pair of models is compared, on the figures of the tables of metrics.
{% for prefix, keys, metrics in [
    ('', ['cohort', 'metric'], 'true'),
    ('reading_', ['cohort', 'metric', 'lead_s'], "models.metric = 'brier'"),
] %}
    {% set expected %}(
        select
            {{ cutline.key_list(keys, 'models') }} models.model,
            baselines.model as baseline,
            models.estimate,
            models.estimate - baselines.estimate as difference
        from {{ ref('occupancy__' ~ prefix ~ 'metrics') }} as models
        inner join {{ ref('occupancy__' ~ prefix ~ 'metrics') }} as baselines
            on {{ cutline.same_keys(keys, 'models', 'baselines') }}
        where models.model != baselines.model and {{ metrics }}
    ) as pairs{% endset %}
    {{ 'union all' if not loop.first }}
    select
        model,
        cohort
    from ({{ cutline.differing(
        expected, ref('occupancy__' ~ prefix ~ 'comparisons'), keys + ['model', 'baseline'],
        ['estimate', 'difference']
    ) }}) as differences
{% endfor %}
