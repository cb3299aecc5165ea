{% set limits = cutline.policy_limits() %}
{% set ceilings = ['review_capacity', 'max_wait_days'] %}

with candidates as (
    select
        splits.model,
        judged.*
    from {{ ref('int_classifier__candidates_judged') }} as judged
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on judged.split_id = splits.split_id
    where splits.is_choice_split and judged.fold = 0 and judged.capacity_factor = 1
),

-- More capacity also shortens the wait, so it mends a candidate that breaks either or both.
lightest as (
    select * from candidates
    where {{ cutline.keeps_limits(ceilings) }} and not is_feasible
    qualify
        row_number() over (
            partition by model
            order by round(reviews_per_day_upper, 6), review_threshold desc, block_threshold desc
        ) = 1
),

steps as (
    select {{ cutline.unpack(cutline.integers_below(100)) }} as step
),

-- No day overflows a capacity that takes the busiest, so only the margins are left to meet.
raised as (
    select
        *,
        ceil(greatest(busiest_day, reviews_per_day_upper) * power(1.05, step) - 1e-9) as enough
    from lightest
    cross join steps
),

capacities as (
    select
        model,
        min(enough) as enough
    from raised
    where
        {{ cutline.wait_upper(
            'reviews_per_day_upper', cutline.setting('assurance'), 'enough', 'load_variance', '0'
        ) }} <= {{ cutline.setting('max_wait_days') }}
    group by model
),

limits as (
    {%- for setting, column in limits.items() %}
        select
            model,
            '{{ setting }}' as setting,
            {{ cutline.double(cutline.setting(setting)) }} as limit_value,
            count(*) as n_candidates,
            count(*) filter (where not keeps_{{ setting }}) as n_failing,
            {{ 'min' if setting in ceilings else 'max' }}({{ cutline.double(column) }}) filter (
                where not keeps_{{ setting }} and {{ cutline.keeps_limits([setting]) }}
            ) as nearest_value,
            bool_or(is_feasible) as has_feasible
        from candidates
        group by model
        {% if not loop.last %}union all{% endif %}
    {%- endfor %}
),

nearest as (
    select
        limits.model,
        setting,
        limit_value,
        n_candidates,
        n_failing,
        has_feasible,
        case when setting = 'review_capacity' then capacities.enough else limits.nearest_value end
            as nearest_value
    from limits
    left join capacities on limits.model = capacities.model
)

select
    model,
    setting,
    limit_value,
    n_candidates,
    n_failing,
    nearest_value,
    not has_feasible and coalesce(nearest_value > 1e-4, false) as is_binding
from nearest
