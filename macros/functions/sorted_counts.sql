{# `threshold_counts` of a whole table whose rows are few or hardly tied. Sorting them all is then
   much quicker than grouping them by score first. #}
{% macro sorted_counts(relation) -%}
    {%- set flagged -%}
        with sorted__events as (
            select
                score as threshold,
                case when is_positive then weight else 0 end as positives,
                case when is_positive then 0 else weight end as negatives
            from {{ relation }}
            where weight > 0
        ),

        sorted__totals as (
            {{ cutline.running_totals('sorted__events', [], 'threshold', {'tp': 'positives', 'fp': 'negatives'}) }}
        )

        select threshold, tp, fp, tp - lag(tp, 1, 0) over () as positives, fp - lag(fp, 1, 0) over () as negatives
        from (select * from sorted__totals qualify threshold is distinct from lead(threshold) over ())
    {%- endset -%}
    {{ cutline.completed_counts(relation, [], flagged) }}
{%- endmacro %}

{# The rows, with ties merged if there are many. #}
{% macro merged_ties(relation) -%}
    with ties__plan as (select approx_count_distinct(score) * 4 <= count(*) as is_worthwhile from {{ relation }})

    select score, is_positive, sum(weight) as weight
    from {{ relation }}
    where (select is_worthwhile from ties__plan)
    group by all
    union all
    select score, is_positive, weight from {{ relation }} where not (select is_worthwhile from ties__plan)
{%- endmacro %}
