with pooled as (
    select
        *,
        sum(n_weighted) over () > 0 as has_weight,
        sum(n_labelled) over same_action as action_labelled,
        sum(n_unlabelled) over same_action as action_unlabelled
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
    window same_action as (partition by model, split, action)
),

treated as (
    select
        *,
        case
            when action_unlabelled = 0 then 'complete'
            when action_labelled = 0 then 'unknown'
            when has_weight then 'weighted'
            when action <> '(all)' then 'reweighted'
            else 'ignored'
        end as treatment,
        {{ cutline.ratio('action_labelled + action_unlabelled', 'action_labelled') }}
            as rows_per_label
    from pooled
)

select
    model,
    split,
    segment,
    action,
    n_labelled,
    n_positives,
    n_unlabelled,
    n_immature,
    has_weight,
    treatment,
    case when treatment = 'reweighted' then rows_per_label else 1 end as label_weight,
    -- A cost adds reviews, counted on all rows, to errors, counted on labelled ones: both must be
    -- on the scale of the whole traffic, even where the metrics just leave unlabelled rows out.
    case when treatment in ('reweighted', 'ignored') then rows_per_label else 1 end
        as traffic_weight,
    treatment = 'unknown' and n_unlabelled > 0 as is_unknown,
    n_labelled = 0 and n_unlabelled > 0 as is_unknown_in_segment
from treated
