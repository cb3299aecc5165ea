{{ config(materialized='ephemeral') }}

-- Each figure is a sum of values over a sum of sizes: cost over units, and catches over positives.
with units as (
    {%- for metric, value, size in [('cost', 'cost', '1'), ('recall', 'caught', 'positives')] %}
        select
            run_id,
            contender,
            unit,
            '{{ metric }}' as metric,
            copies,
            {{ value }} as value,
            {{ size }} as size
        from {{ ref('int_classifier__contender_units') }}
        where {{ size }} > 0
        {{ 'union all' if loop.first }}
    {%- endfor %}
),

runs as (
    select * from {{ ref('int_classifier__compared_runs') }}
),

sums as (
    select
        run_id,
        contender,
        metric,
        sum(copies) as n_units,
        sum(copies * value) as total,
        sum(copies * size) as total_size,
        sum(copies * value * value) as squares,
        sum(copies * value * size) as sized,
        sum(copies * size * size) as size_squares
    from units
    group by run_id, contender, metric
),

contenders as (
    select distinct
        run_id,
        contender
    from sums
),

rivals as (
    select
        own.run_id,
        other.run_id as rival_run_id,
        contenders.contender,
        case when own.run_id = other.run_id then contenders.contender else other.model end
            as baseline
    from runs as own
    inner join runs as other on own.split = other.split and own.folds = other.folds
    inner join contenders
        on other.run_id = contenders.run_id
    where case
        when own.run_id = other.run_id then contenders.contender <> '(policy)'
        else contenders.contender = '(policy)' and own.has_same_events
    end
),

products as (
    select
        rivals.run_id,
        rivals.baseline,
        own.metric,
        sum(own.copies * own.value * other.value) as products
    from rivals
    inner join units as own on rivals.run_id = own.run_id and own.contender = '(policy)'
    inner join units as other
        on
            rivals.rival_run_id = other.run_id
            and rivals.contender = other.contender
            and own.metric = other.metric
            and own.unit = other.unit
    where own.value > 0 and other.value > 0
    group by rivals.run_id, rivals.baseline, own.metric
)

select
    rivals.run_id,
    rivals.baseline,
    own.metric,
    own.n_units,
    own.total,
    other.total as rival_total,
    own.total_size,
    own.size_squares,
    (own.total - other.total) / own.total_size as gap,
    own.squares + other.squares - 2 * coalesce(products.products, 0) as squares,
    own.sized - other.sized as sized,
    -- One more unit on which they differ, so that a few that agree do not look certain.
    greatest(own.squares, other.squares) / own.n_units as doubt
from rivals
inner join sums as own on rivals.run_id = own.run_id and own.contender = '(policy)'
inner join sums as other
    on
        rivals.rival_run_id = other.run_id
        and rivals.contender = other.contender
        and own.metric = other.metric
left join products
    on
        rivals.run_id = products.run_id
        and rivals.baseline = products.baseline
        and own.metric = products.metric
