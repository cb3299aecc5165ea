with choices as (
    select * from {{ ref('int_classifier__choices') }}
    where fold = 0
),

policies as (
    select
        splits.model,
        splits.split,
        judged.review_threshold,
        judged.block_threshold,
        {%- for column in cutline.policy_figures() + (cutline.policy_limits().values() | list) %}
            judged.{{ column }},
        {%- endfor %}
        judged.recall_worst_case,
        judged.recall_best_case,
        judged.overflow_per_day,
        judged.max_wait_days,
        {%- for setting in cutline.policy_limits() %}
            judged.keeps_{{ setting }},
        {%- endfor %}
        coalesce(choices.is_chosen, false) as is_chosen,
        splits.is_in_sample
    from {{ ref('int_classifier__candidates_judged') }} as judged
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on judged.split_id = splits.split_id
    left join choices
        on
            judged.sample_id = choices.sample_id
            and judged.review_cut = choices.review_cut
            and judged.block_cut = choices.block_cut
    where judged.fold = 0 and judged.capacity_factor = 1
    union all
    select * from {{ ref('int_classifier__tested_policies') }}
)

select
    model,
    split,
    review_threshold,
    block_threshold,
    case
        when {{ cutline.setting('policies') }} is null then '>='
        else {{ cutline.setting('comparison') }}
    end as comparison,
    blocked,
    false_blocks,
    block_precision,
    block_precision_lower,
    recall,
    recall_worst_case,
    recall_best_case,
    missed,
    reviewed,
    reviews_per_day,
    overflow_per_day,
    max_wait_days,
    cost,
    cost_per_day,
    recall is not null and {{ cutline.keeps_limits() }} as is_feasible,
    nullif(concat_ws(
        ', ',
        case when not keeps_review_capacity then 'review_capacity' end,
        case when not keeps_max_wait_days then 'max_wait_days' end,
        case when not keeps_block_precision_floor then 'block_precision_floor' end,
        case
            when recall is null then 'recall_unknown'
            when not keeps_min_recall then 'min_recall'
        end
    ), '') as reason,
    is_chosen,
    is_in_sample,
    recall_lower,
    reviews_per_day_upper,
    max_wait_days_upper,
    case
        when {{ cutline.setting('ranks_by_amount') }} then 'priority'
        when {{ cutline.setting('ranks_by_risk') }} then 'probability'
        else 'score'
    end as ranked_by
from policies
