with failures as (
    select
        model,
        {%- for setting in cutline.policy_limits() %}
            not bool_or(setting = '{{ setting }}' and status = 'broken') as keeps_{{ setting }},
        {%- endfor %}
        split
    from {{ ref('classifier__limit_checks') }}
    group by model, split
),

choices as (
    select * from {{ ref('int_classifier__choices') }}
    where fold = 0
),

{% set figures = [
    'blocked', 'false_blocks', 'block_precision', 'recall', 'missed', 'reviewed', 'reviews_per_day',
    'cost', 'cost_per_day',
] %}
policies as (
    select
        splits.model,
        splits.split,
        judged.review_threshold,
        judged.block_threshold,
        {%- for column in figures + (cutline.policy_limits().values() | list) %}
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
    -- On test a limit counts against the policy only if it is clearly broken.
    select
        tested.model,
        tested.split,
        choices.review_threshold,
        choices.block_threshold,
        {%- for column in figures %}
            tested.{{ column }},
        {%- endfor %}
        of_review_capacity.ci_upper as reviews_per_day_upper,
        cast(of_max_wait_days.ci_upper as bigint) as max_wait_days_upper,
        {%- for rate in ['block_precision', 'recall'] %}
            case when tested.{{ rate }} is not null then of_{{ rate }}.one_sided_lower end
                as {{ rate }}_lower,
        {%- endfor %}
        coalesce(tested.recall, tested.recall_lower) as recall_worst_case,
        coalesce(tested.recall, tested.recall_upper) as recall_best_case,
        loads.overflow_per_day,
        loads.max_wait_days,
        {%- for setting in cutline.policy_limits() %}
            coalesce(failures.keeps_{{ setting }}, true) as keeps_{{ setting }},
        {%- endfor %}
        choices.is_chosen,
        false as is_in_sample
    from {{ ref('classifier__policy_segments') }} as tested
    inner join choices on tested.model = choices.model
    inner join {{ ref('int_classifier__run_loads') }} as loads
        on tested.model = loads.model and tested.split = loads.split
    left join failures on tested.model = failures.model and tested.split = failures.split
    {%- for rate in ['block_precision', 'recall'] %}
        left join {{ ref('int_classifier__chosen_rates') }} as of_{{ rate }}
            on
                loads.run_id = of_{{ rate }}.run_id
                and of_{{ rate }}.segment = '(all)'
                and of_{{ rate }}.rate = '{{ rate }}'
    {%- endfor %}
    {%- for setting in ['review_capacity', 'max_wait_days'] %}
        left join {{ ref('classifier__limit_checks') }} as of_{{ setting }}
            on
                tested.model = of_{{ setting }}.model
                and tested.split = of_{{ setting }}.split
                and of_{{ setting }}.setting = '{{ setting }}'
    {%- endfor %}
    where tested.split = 'test' and tested.segment = '(all)' and loads.split_id <> choices.split_id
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
