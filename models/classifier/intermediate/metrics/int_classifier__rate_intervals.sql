-- F1 is no share of events, but it rises with one: the Jaccard index, tp / (tp + fp + fn).
with definitions as (
    select cells.*
    from (
        values
        ('accuracy', 'tp', 1), ('accuracy', 'tn', 1), ('accuracy', 'fp', 0), ('accuracy', 'fn', 0),
        ('precision', 'tp', 1), ('precision', 'fp', 0),
        ('recall', 'tp', 1), ('recall', 'fn', 0),
        ('fpr', 'fp', 1), ('fpr', 'tn', 0),
        ('jaccard', 'tp', 1), ('jaccard', 'fp', 0), ('jaccard', 'fn', 0)
    ) as cells (rate, cell, hit)
),

outcomes as (
    select
        cells.*,
        definitions.rate,
        definitions.hit,
        case when cells.cluster_id is null then definitions.hit end as hit_of_each
    from {{ ref('int_classifier__cluster_cells') }} as cells
    inner join definitions on cells.cell = definitions.cell
),

clusters as (
    select
        group_id,
        threshold,
        rate,
        cluster_id,
        coalesce(weight_of_each * hit_of_each, sum(total_weight * hit)) as hits,
        coalesce(weight_of_each, sum(total_weight)) as total,
        case when cluster_id is null then 1 else sum(n_events) end as events_of_each,
        case when cluster_id is null then sum(n_events) else 1 end as n_copies
    from outcomes
    group by group_id, threshold, rate, cluster_id, weight_of_each, hit_of_each
)

select * from (
    {{ cutline.rate_intervals(
        'clusters', ['group_id', 'threshold', 'rate'], events='events_of_each', copies='n_copies'
    ) }}
) as intervals
