-- The search works on totals between thresholds, and the segments on single events. Both, the sum
-- of the segments and the queue must tell the same story.
{% set columns = ['reviewed', 'blocked', 'missed', 'false_blocks', 'reviews_per_day', 'cost'] %}

with segments as (
    select
        model,
        split,
        {%- for column in columns %}
            case when count({{ column }}) = count(*) then sum({{ column }}) end as {{ column }},
        {%- endfor %}
        segment = '(all)' as is_total
    from {{ ref('classifier__policy_segments') }}
    group by model, split, segment = '(all)'
),

queues as (
    select
        model,
        split,
        avg(arrived) as reviews_per_day,
        avg(overflowed) as overflow_per_day,
        max(wait_days) as max_wait_days,
        sum(reviewed) + max_by(backlog, day_number) as reviewed
    from {{ ref('classifier__queue') }}
    group by model, split
)

select
    policies.model,
    policies.split
from {{ ref('classifier__policies') }} as policies
left join segments on policies.model = segments.model and policies.split = segments.split
left join queues on policies.model = queues.model and policies.split = queues.split
where
    policies.is_chosen
    and (
        segments.model is null
        or queues.model is null
        {%- for table, compared in [
            ('segments', columns), ('queues', ['reviews_per_day', 'overflow_per_day', 'max_wait_days', 'reviewed'])
        ] %}
            {%- for column in compared %}
                or abs({{ table }}.{{ column }} - policies.{{ column }})
                > 1e-6 * (1 + policies.{{ column }}) + 1e-9 * coalesce(policies.cost, 0)
            {%- endfor %}
        {%- endfor %}
    )
