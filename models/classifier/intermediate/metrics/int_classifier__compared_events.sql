{{ config(materialized='view') }}

with splits_with_rivals as (
    select split
    from {{ ref('int_classifier__groups') }}
    group by split
    having count(distinct model) > 1
)

select
    model,
    split,
    segment,
    event_id,
    score,
    is_positive,
    weight,
    cluster_id
from {{ ref('int_classifier__events') }}
where
    split in (select splits_with_rivals.split from splits_with_rivals)
    and event_id is not null
    and (is_positive is not null or is_unknown)
