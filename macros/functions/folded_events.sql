{# Fewer rows with the same ranking metrics. Those change only at the positives' scores, so the
   negatives between two of them can be counted as one row: `histogram` does that by binary search,
   where the curve would sort them all. It takes no weights, so other weights than 1 go through a
   slower ASOF join. On balanced classes neither gains anything, and the rows pass through. #}
{% macro folded_events(relation) -%}
    with fold__plan as (
        select approx_count_distinct(score) filter (is_positive) * 8 <= count(*) as is_worthwhile
        from {{ relation }}
    ),

    fold__knots as (
        select distinct score from {{ relation }} where is_positive and (select is_worthwhile from fold__plan)
    ),

    -- A bin is closed above, so an edge just under each knot leaves the knot's ties a bin of their own.
    fold__edges as (
        select unnest([nextafter(score, '-infinity'::double), score]) as edge
        from fold__knots
        union all
        select 1.7976931348623157e308
    ),

    fold__bins as (
        select unnest(map_entries(histogram(score, (select list(edge) from fold__edges)))) as bin
        from {{ relation }}
        where not is_positive and weight = 1 and (select is_worthwhile from fold__plan)
    )

    select bin.key as score, false as is_positive, bin.value::double as weight from fold__bins
    union all
    select min(weighted.score), false, sum(weighted.weight)
    from (
        select score, weight from {{ relation }}
        where not is_positive and weight <> 1 and (select is_worthwhile from fold__plan)
    ) as weighted
    asof left join fold__knots as knots on weighted.score >= knots.score
    group by knots.score, weighted.score = knots.score
    union all
    select score, is_positive, weight
    from {{ relation }}
    where is_positive or not (select is_worthwhile from fold__plan)
{%- endmacro %}
