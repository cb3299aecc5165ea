{# keys, metric, lower_bound, upper_bound: whatever the missing labels are, each ranking metric lies
   within these. They may be wider than any one labelling reaches. #}
{% macro ranking_bounds(relation, keys) -%}
    with bounds__steps as (
        select
            {{ cutline.key_list(keys) }} score,
            sum(case when is_positive then weight else 0 end) as positives,
            sum(case when not is_positive then weight else 0 end) as negatives,
            sum(case when is_positive is null then weight else 0 end) as unknowns
        from {{ relation }}
        where weight > 0
        group by all
    ),

    bounds__totals as (
        select
            {{ cutline.key_list(keys) }}
            sum(positives) as all_positives,
            sum(negatives) as all_negatives,
            sum(unknowns) as all_unknowns
        from bounds__steps
        group by all
    ),

    bounds__running as (
        {{ cutline.running_totals(
            'bounds__steps', keys, 'score', {'tp': 'positives', 'fp': 'negatives', 'flagged': 'unknowns'}
        ) }}
    ),

    bounds__counts as (
        select steps.*, all_positives, all_negatives, all_unknowns
        from bounds__running as steps
        inner join bounds__totals as totals on {{ cutline.same_keys(keys, 'steps', 'totals') }}
        where all_positives > 0 and all_negatives > 0
    ),

    bounds__curves as ({{ cutline.extreme_curves('bounds__counts', keys) }}),

    bounds__of_curves as ({{ cutline.curve_metrics('bounds__curves', keys + ['side']) }}),

    bounds__extremes as (
        {{ cutline.metrics_as_rows('bounds__of_curves', keys, ['roc_auc', 'eer', 'min_dcf']) }}
        union all
        select * from ({{ cutline.extreme_average_precision('bounds__counts', keys) }}) as extremes
    ),

    -- With no label for one of the classes, nothing is ruled out.
    bounds__all as (
        select * from bounds__extremes
        union all
        select {{ cutline.key_list(keys) }} metric, estimate
        from bounds__totals
        cross join ({{ cutline.values_of(cutline.ranking_metric_names(), 'metric', 'text') }}) as names
        cross join ({{ cutline.values_of([0, 1], 'estimate', 'double') }}) as ends
        where all_positives = 0 or all_negatives = 0
    )

    select {{ cutline.key_list(keys) }} metric, min(estimate) as lower_bound, max(estimate) as upper_bound
    from bounds__all
    group by all
{%- endmacro %}
