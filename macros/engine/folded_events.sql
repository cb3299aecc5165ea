{# Fewer rows with the same ranking metrics. Those depend only on where a negative stands among the
   positives, so in a cell of a fine grid that holds no positive, every score can move to the cell's
   edge. Cells are a power of 2 wide, so an edge is exact. Where positives are common there is little
   to gain, and no grid. #}
{% macro folded_events(relation, keys) -%}
    {{ adapter.dispatch('folded_events', 'cutline')(relation, keys) }}
{%- endmacro %}

{# Spark would work the relation out nine times, once for each place that reads it. #}
{% macro spark__folded_events(relation, keys) -%}
    select * from {{ relation }}
{%- endmacro %}

{% macro default__folded_events(relation, keys) -%}
    {%- set on_grid -%}
        select
            {{ cutline.key_list(keys + ['score', 'is_positive'], 'events') }}
            {{ cutline.double('events.weight') }} as weight,
            floor({{ cutline.double('events.score') }} / grids.width) * grids.width as edge
        from {{ relation }} as events
        inner join fold__grids as grids on {{ cutline.same_keys(keys, 'events', 'grids') }}
        where grids.width is not null and events.weight > 0
    {%- endset -%}
    with fold__extents as (
        select
            {{ cutline.key_list(keys) }}
            count(*) as n_events,
            count_if(is_positive) as n_positives,
            {{ cutline.double('min(score)') }} as low,
            {{ cutline.double('max(score)') }} as high
        from {{ relation }}
        group by all
    ),

    -- The width balances the number of cells against the negatives that share one with a positive.
    fold__grids as (
        select
            {{ cutline.key_list(keys) }}
            case
                when
                    n_positives between 1 and n_events / 8 and greatest(high, -low) between 1e-100 and 1e100
                    and high / 2 - low / 2 > 1e-6 * greatest(high, -low)
                    then power(2, floor(log2((high - low) / sqrt({{ cutline.double('n_events') }} * n_positives))))
            end as width
        from fold__extents
    ),

    -- Two passes are quicker than one, in which every event would be joined to its cell.
    fold__cells as (
        select
            {{ cutline.key_list(keys) }} edge,
            sum(weight) as weight,
            bool_and(is_positive is not distinct from false) as is_foldable
        from ({{ on_grid }})
        group by all
    )

    select {{ cutline.key_list(keys) }} false as is_positive, edge as score, weight from fold__cells where is_foldable
    union all
    select {{ cutline.key_list(keys) }} is_positive, score, sum(weight)
    from ({{ on_grid }}) as events
    semi join (select * from fold__cells where not is_foldable) as cells
        on events.edge = cells.edge and {{ cutline.same_keys(keys, 'events', 'cells') }}
    group by all
    union all
    select {{ cutline.key_list(keys + ['is_positive', 'score'], 'events') }} {{ cutline.double('events.weight') }}
    from {{ relation }} as events
    inner join fold__grids as grids on {{ cutline.same_keys(keys, 'events', 'grids') }}
    where grids.width is null
{%- endmacro %}
