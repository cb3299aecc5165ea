{# `curve_metrics` of a whole table. Once it is folded its rows are few or hardly tied, so sorting
   them all is much quicker than grouping them by score first. #}
{% macro ranking_columns(relation, prior=cutline.setting_sql('dcf_prior')) -%}
    {%- set flagged -%}
        with sorted__events as (
            select
                score as threshold,
                case when is_positive then weight else 0 end as positives,
                case when is_positive then 0 else weight end as negatives
            from ranking__folded
            where weight > 0
        ),

        sorted__totals as (
            {{ cutline.running_totals('sorted__events', [], 'threshold', {'tp': 'positives', 'fp': 'negatives'}) }}
        )

        select threshold, tp, fp, tp - lag(tp, 1, 0) over () as positives, fp - lag(fp, 1, 0) over () as negatives
        from (select * from sorted__totals qualify threshold is distinct from lead(threshold) over ())
    {%- endset -%}
    with ranking__folded as ({{ cutline.folded_events(relation) }}),

    ranking__counts as ({{ cutline.completed_counts('ranking__folded', [], flagged) }})

    select * from ({{ cutline.curve_metrics('ranking__counts', [], prior) }})
{%- endmacro %}
