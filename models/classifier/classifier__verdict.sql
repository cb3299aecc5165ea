with best as (
    select * from {{ ref('classifier__models') }}
    where place = 1
),

days as (
    select
        cast(cast(min(event_at) as date) as string) as first_day,
        cast(cast(max(event_at) as date) as string) as last_day
    from {{ ref('int_classifier__rows') }}
),

no_input as (
    select sentence from {{ ref('classifier_sentences') }}
    where topic = 'no_policy.cause_no_rows'
)

-- With thresholds_by, those of segment (all) are for segments that the input lacks.
select
    coalesce(best.status, 'no_decision') as status,
    coalesce(best.reason, no_input.sentence) as reason,
    best.model,
    best.split,
    thresholds.review_threshold,
    thresholds.block_threshold,
    thresholds.comparison,
    thresholds.review_priority,
    case when {{ cutline.setting('thresholds_by') }} = 'segment' then 'segment' else 'none' end
        as thresholds_by,
    best.recall,
    best.recall_lower,
    best.recall_upper,
    best.block_precision,
    best.reviews_per_day,
    best.cost_per_day,
    days.first_day,
    days.last_day
from no_input
cross join days
left join best on true
left join {{ ref('classifier__thresholds') }} as thresholds
    on
        best.model = thresholds.model
        and thresholds.segment = '(all)'
        and best.status in ('holds', 'unconfirmed')
