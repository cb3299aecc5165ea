{% set confidence = cutline.setting('confidence') %}

with rates as (
    select * from {{ ref('int_classifier__chosen_rates') }}
    where segment = '(all)'
),

margins as (
    select
        loads.*,
        {{ cutline.load_margin(confidence) }} as margin
    from {{ ref('int_classifier__run_loads') }} as loads
    inner join rates on loads.run_id = rates.run_id and rates.rate = 'load'
    where loads.capacity is not null
),

-- A wait that was seen is a fact, so it is its own lower end.
caps as (
    select
        model,
        split,
        'review_capacity' as setting,
        capacity as limit_value,
        reviews_per_day as estimate,
        reviews_per_day / margin as ci_lower,
        reviews_per_day * margin as ci_upper
    from margins
    union all
    select
        model,
        split,
        'max_wait_days' as setting,
        {{ cutline.setting('max_wait_days') }} as limit_value,
        max_wait_days as estimate,
        max_wait_days as ci_lower,
        {{ cutline.wait_upper('reviews_per_day * margin', confidence) }} as ci_upper
    from margins
    where {{ cutline.setting('overflow') }} = 'carry'
),

floors as (
    {%- for setting, rate in {'min_recall': 'recall',
        'block_precision_floor': 'block_precision'}.items() %}
        select
            measured.model,
            measured.split,
            '{{ setting }}' as setting,
            {{ cutline.setting(setting) }} as limit_value,
            measured.{{ rate }} as estimate,
            case
                when measured.{{ rate }} is null then measured.{{ rate }}_lower
                else rates.one_sided_lower
            end as ci_lower,
            case
                when measured.{{ rate }} is null then measured.{{ rate }}_upper
                else rates.one_sided_upper
            end as ci_upper
        from {{ ref('classifier__policy_segments') }} as measured
        inner join {{ ref('int_classifier__run_loads') }} as loads
            on measured.model = loads.model and measured.split = loads.split
        inner join {{ ref('int_classifier__choices') }} as choices
            on measured.model = choices.model and choices.fold = 0
        left join rates on loads.run_id = rates.run_id and rates.rate = '{{ rate }}'
        where
            measured.segment = '(all)' and {{ cutline.setting(setting) }} > 0
            {%- if rate == 'block_precision' %}
                and (
                    choices.block_cut < {{ cutline.infinity() }}
                    or (measured.blocked > 0 and {{ cutline.setting('overflow') }} = 'block')
                )
            {%- endif %}
        {{ 'union all' if loop.first }}
    {%- endfor %}
)

select
    *,
    {{ cutline.limit_status('ci_lower', 'ci_upper', cap='limit_value') }} as status
from caps
union all
select
    *,
    {{ cutline.limit_status('ci_lower', 'ci_upper', floor='limit_value') }} as status
from floors
