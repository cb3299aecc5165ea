with new_events as (
    select * from {{ ref('stg_classifier__predictions') }}
    where split = 'new'
),

applied as (
    {{ cutline.apply_policy(
        'new_events', ref('classifier__thresholds'), ref('classifier__probability_map')
    ) }}
)

select
    applied.model,
    applied.event_id,
    applied.segment,
    applied.score,
    case when standings.is_offered then applied.policy_action end as action,
    applied.probability
from applied
left join {{ ref('int_classifier__standings') }} as standings on applied.model = standings.model
