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
    {%- set edge = 'floor(' ~ cutline.double('events.score') ~ ' / grids.width) * grids.width' -%}
    with fold__extents as (
        select
            {{ cutline.key_list(keys) }}
            count(*) as n_events,
            count(case when is_positive then 1 end) as n_positives,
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

    fold__cells as (
        select distinct {{ cutline.key_list(keys, 'events') }} {{ edge }} as edge
        from {{ relation }} as events
        inner join fold__grids as grids on {{ cutline.same_keys(keys, 'events', 'grids') }}
        where events.is_positive and grids.width is not null
    ),

    fold__events as (
        select {{ cutline.key_list(keys + ['score', 'is_positive', 'weight'], 'events') }} {{ edge }} as edge
        from {{ relation }} as events
        inner join fold__grids as grids on {{ cutline.same_keys(keys, 'events', 'grids') }}
        where grids.width is not null and events.weight > 0
    )

    select
        {{ cutline.key_list(keys + ['is_positive'], 'events') }}
        case when cells.edge is null then events.edge else events.score end as score,
        sum({{ cutline.double('events.weight') }}) as weight
    from fold__events as events
    left join fold__cells as cells
        on events.edge = cells.edge and {{ cutline.same_keys(keys, 'events', 'cells') }}
    group by all
    union all
    select {{ cutline.key_list(keys + ['is_positive', 'score'], 'events') }} {{ cutline.double('events.weight') }}
    from {{ relation }} as events
    inner join fold__grids as grids on {{ cutline.same_keys(keys, 'events', 'grids') }}
    where grids.width is null
{%- endmacro %}
