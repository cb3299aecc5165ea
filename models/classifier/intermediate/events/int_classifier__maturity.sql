{% set nearly_all = 0.98 %}

with predictions as (
    select * from {{ ref('stg_classifier__predictions') }}
    where split <> 'new'
),

period as (
    select
        min(event_at) as first_event_at,
        coalesce({{ cutline.setting('as_of') }}, greatest(max(event_at), max(labelled_at)))
            as as_of,
        max(event_at) as last_event_at,
        count(is_positive) < count(*) as has_blank_labels
    from predictions
),

-- Only the older half of the period has had the time to show a long delay. A negative's delay
-- matters where labels are blank until they come; elsewhere it is the default, and is never late.
delays as (
    select
        predictions.is_positive,
        {{ cutline.seconds_between('predictions.event_at', 'predictions.labelled_at') }} as seconds
    from predictions
    cross join period
    where
        predictions.labelled_at >= predictions.event_at
        and (predictions.is_positive or (not predictions.is_positive and period.has_blank_labels))
        and 2 * {{ cutline.seconds_between('period.first_event_at', 'predictions.event_at') }}
        <= {{ cutline.seconds_between('period.first_event_at', 'period.last_event_at') }}
),

classes as (
    select {{ cutline.percentiles('seconds', [nearly_all]) }} as seconds
    from delays
    group by is_positive
),

longest as (
    select
        coalesce(
            {{ cutline.setting('label_maturity_days') }} * 86400,
            round(max({{ cutline.list_item('seconds', 0) }})),
            0
        ) as seconds
    from classes
)

select
    period.as_of,
    longest.seconds / 86400 as maturity_days,
    {{ cutline.microseconds('period.as_of') }} - longest.seconds * 1e6 as last_mature_microsecond
from period
cross join longest
