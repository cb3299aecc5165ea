{% set rates = {
    'min_recall': [0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99],
    'block_precision_floor': [0.5, 0.8, 0.9, 0.95, 0.99],
} %}

with candidates as (
    select
        splits.model,
        judged.*
    from {{ ref('int_classifier__candidates_judged') }} as judged
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on judged.split_id = splits.split_id
    where splits.is_choice_split and judged.fold = 0
),

{% for setting, items in rates.items() %}
    {{ setting }}_values as (
        {{ cutline.values_of(items, 'limit_value', 'double') }}
        union all
        select {{ cutline.setting(setting) }}
    ),
{% endfor %}

options as (
    select distinct
        model,
        'review_capacity' as setting,
        capacity as limit_value,
        capacity_factor = 1 as is_current
    from candidates
    where capacity is not null
    {%- for setting, items in rates.items() %}
        union all
        select distinct
            candidates.model,
            '{{ setting }}' as setting,
            given.limit_value,
            given.limit_value = {{ cutline.setting(setting) }} as is_current
        from (select distinct model from candidates) as candidates
        cross join {{ setting }}_values as given
    {%- endfor %}
),

-- A small capacity can round to itself when it is halved.
distinct_options as (
    select
        model,
        setting,
        limit_value,
        bool_or(is_current) as is_current
    from options
    group by model, setting, limit_value
),

feasible as (
    select
        options.setting,
        options.limit_value,
        candidates.*,
        min(candidates.cost) over (partition by options.model, setting, limit_value) as least_cost
    from distinct_options as options
    inner join candidates on options.model = candidates.model
    where case options.setting
        when 'review_capacity' then is_feasible and capacity = limit_value
        when 'min_recall'
            then
                capacity_factor = 1 and {{ cutline.keeps_limits(['min_recall']) }}
                and {{ cutline.at_most('limit_value', 'recall_lower') }}
        else
            capacity_factor = 1 and {{ cutline.keeps_limits(['block_precision_floor']) }}
            and (blocked = 0 or {{ cutline.at_most('limit_value', 'block_precision_lower') }})
    end
),

cheapest as (
    select * from feasible
    where cost <= least_cost * (1 + 1e-9) + 1e-9
    qualify
        row_number() over (
            partition by model, setting, limit_value order by {{ cutline.cheapest_first() }}
        ) = 1
)

select
    model,
    setting,
    limit_value,
    distinct_options.is_current,
    cheapest.cost is not null as is_feasible,
    cheapest.review_threshold,
    cheapest.block_threshold,
    cheapest.recall,
    cheapest.missed,
    cheapest.false_blocks,
    cheapest.reviews_per_day,
    cheapest.cost_per_day
from distinct_options
left join cheapest using (model, setting, limit_value)
