{{ config(materialized='ephemeral') }}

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
)

-- On test a limit counts against the policy only if it is clearly broken.
select
    tested.model,
    tested.split,
    choices.review_threshold,
    choices.block_threshold,
    {%- for column in cutline.policy_figures() %}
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
