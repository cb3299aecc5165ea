with judged as (
    select * from {{ ref('int_classifier__candidates_judged') }}
    union all
    select * from {{ ref('int_classifier__choices_tested') }}
)

select
    splits.model,
    splits.split,
    judged.review_threshold,
    judged.block_threshold,
    judged.comparison,
    judged.blocked,
    judged.false_blocks,
    judged.block_precision,
    judged.block_precision_lower,
    judged.recall,
    judged.recall_worst_case,
    judged.recall_best_case,
    judged.missed,
    judged.reviewed,
    judged.reviews_per_day,
    judged.overflow_per_day,
    judged.max_wait_days,
    judged.cost,
    judged.cost / judged.n_days as cost_per_day,
    judged.is_feasible,
    nullif(concat_ws(
        ', ',
        case when not judged.keeps_review_capacity then 'review_capacity' end,
        case when not judged.keeps_max_wait_days then 'max_wait_days' end,
        case when not judged.keeps_block_precision_floor then 'block_precision_floor' end,
        case
            when judged.recall is null then 'recall_unknown'
            when not judged.keeps_min_recall then 'min_recall'
        end
    ), '') as reason,
    choices.candidate_id is not null as is_chosen,
    splits.is_in_sample
from judged
inner join {{ ref('int_classifier__policy_splits') }} as splits on judged.split_id = splits.split_id
left join {{ ref('int_classifier__choices') }} as choices
    on judged.split_id = choices.split_id and judged.candidate_id = choices.candidate_id
