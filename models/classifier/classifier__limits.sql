{% set limits = cutline.policy_limits() %}
{% set ceilings = ['review_capacity', 'max_wait_days'] %}

with candidates as (
    select
        splits.model,
        judged.*
    from {{ ref('int_classifier__candidates_judged') }} as judged
    inner join
        {{ ref('int_classifier__policy_splits') }} as splits
        on judged.split_id = splits.split_id
    where splits.is_choice_split
),

-- More capacity also shortens the wait, so the wait is not held against it.
limits as (
    {%- for setting, column in limits.items() %}
        {%- set eased = ceilings if setting == 'review_capacity' else [setting] %}
        select
            model,
            '{{ setting }}' as setting,
            {{ cutline.double(cutline.setting(setting)) }} as limit_value,
            count(*) as n_candidates,
            count(*) filter (where not keeps_{{ setting }}) as n_failing,
            {{ 'min' if setting in ceilings else 'max' }}({{ cutline.double(column) }}) filter (
                where not keeps_{{ setting }}
                {% for other in limits if other not in eased %}
                    and keeps_{{ other }}
                {% endfor %}
            ) as nearest_value,
            bool_or(is_feasible) as has_feasible
        from candidates
        group by model
        {% if not loop.last %}union all{% endif %}
    {%- endfor %}
)

select
    model,
    setting,
    limit_value,
    n_candidates,
    n_failing,
    nearest_value,
    not has_feasible and nearest_value is not null as is_binding
from limits
