-- Each pair is one figure as two tables give it.
{% set segments = ref('classifier__policy_segments') %}
{% set whole = segments ~ " where segment = '(all)'" %}
{% set pairs = {
    'backtest': (
        "select model, '' as part, sum(positives * (1 - recall)) as figure from "
        ~ ref('classifier__backtest')
        ~ ' group by model having count(recall) > 0 and count(positives) = count(n_events)',
        "select model, '' as part, missed as figure from " ~ whole
        ~ " and split = 'backtest' and recall is not null",
    ),
    'checked recall': (
        'select model, split as part, estimate as figure from ' ~ ref('classifier__limit_checks')
        ~ " where setting = 'min_recall'",
        'select model, split as part, recall as figure from ' ~ whole ~ ' and '
        ~ cutline.setting('min_recall') ~ ' > 0',
    ),
    'compared cost': (
        'select model, split as part, estimate as figure from ' ~ ref('classifier__comparisons')
        ~ " where baseline = '(nothing)' and metric = 'cost' and estimate is not null",
        'select model, split as part, cost_per_day as figure from ' ~ whole
        ~ ' and cost_per_day is not null and (model, split) in (select model, split from '
        ~ ref('int_classifier__policy_differences')
        ~ ')',
    ),
    'restated precision': (
        'select model, split as part, block_precision as figure from '
        ~ ref('classifier__policy_prevalence') ~ ' where factor = 1',
        'select model, split as part, block_precision as figure from ' ~ whole
        ~ ' and recall is not null and (model, split) in (select model, split from '
        ~ ref('classifier__actions')
        ~ " where segment = '(all)' and negatives > 0)",
    ),
    'current tradeoff': (
        "select model, '' as part, cost_per_day as figure from " ~ ref('classifier__tradeoffs')
        ~ " where is_current and is_feasible and setting = 'min_recall'",
        "select model, '' as part, cost_per_day as figure from " ~ ref('int_classifier__choices')
        ~ ' where fold = 0 and is_chosen',
    ),
    'candidates': (
        "select model, '' as part, n_candidates as figure from " ~ ref('classifier__limits')
        ~ " where setting = 'min_recall'",
        "select model, '' as part, count(*) as figure from " ~ ref('classifier__policies')
        ~ " where split <> 'test' group by model",
    ),
    'quoted recall': (
        'select model, split as part, recall as figure from ' ~ ref('classifier__models')
        ~ ' where split is not null',
        'select model, split as part, recall as figure from ' ~ ref('int_classifier__evidence'),
    ),
    'deployed cut': (
        'select model, segment as part, review_threshold * score_sign as figure from '
        ~ ref('classifier__thresholds'),
        'select model, segment as part, review_threshold as figure from '
        ~ ref('int_classifier__rules'),
    ),
    'labelled rows': (
        'select model, split as part, sum(n_labelled) as figure from '
        ~ ref('classifier__label_coverage') ~ ' group by model, split having sum(n_labelled) > 0',
        'select model, split as part, n_rows as figure from ' ~ ref('classifier__reconciliation')
        ~ " where reason = 'used'",
    ),
    'calibration error': (
        'select model, concat(split, calibrator) as part, sum(total_weight * abs(observed_rate '
        '- mean_predicted)) / sum(total_weight) as figure from ' ~ ref('classifier__calibration')
        ~ ' group by model, split, calibrator having count(observed_rate) = count(*)',
        'select model, concat(split, calibrator) as part, ece as figure from '
        ~ ref('classifier__calibrators') ~ ' where ece is not null',
    ),
    'metric': (
        'select model, concat(split, metric) as part, estimate as figure from '
        ~ ref('classifier__metrics') ~ " where segment = '(all)'",
        'select model, concat(split, metric) as part, estimate as figure from '
        ~ ref('int_classifier__groups_resampled')
        ~ ' inner join '
        ~ ref('int_classifier__groups')
        ~ " using (group_id) where segment = '(all)'",
    ),
    'restated recall': (
        'select model, split as part, avg(recall) as figure from ' ~ ref('classifier__prevalence')
        ~ ' group by model, split',
        'select model, split as part, avg(recall) as figure from ' ~ ref('classifier__confusion')
        ~ " where segment = '(all)' and exists ("
        ~ cutline.setting_rows('prevalences', 'prevalence')
        ~ ') group by model, split',
    ),
} %}

with {% for side in ['given', 'expected'] %}
    {%- set position = loop.index0 %}
    {{ side }}_figures as (
        {%- for name, pair in pairs.items() %}
            select
                '{{ name }}' as name,
                model,
                part,
                {{ cutline.double('figure') }} as figure
            from ({{ pair[position] }}) as figures
            {{ 'union all' if not loop.last }}
        {%- endfor %}
    ){{ ',' if loop.first }}
{% endfor %}

{{ cutline.differing(
    'expected_figures', 'given_figures', ['name', 'model', 'part'], ['figure'], '1e-7'
) }}
