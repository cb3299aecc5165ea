{{ config(materialized='view') }}

select
    event_groups.model,
    event_groups.split,
    event_groups.segment,
    counts.threshold,
    counts.tp,
    counts.fp,
    counts.fn,
    counts.tn,
    {{ cutline.confusion_rates() }}
from {{ ref('int_classifier__threshold_counts') }} as counts
inner join {{ ref('int_classifier__groups') }} as event_groups
    on counts.group_id = event_groups.group_id
