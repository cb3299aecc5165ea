{{ config(materialized='view') }}

with events as (
    {{ cutline.in_groups(ref('int_classifier__events'), ref('int_classifier__memberships')) }}
)

select
    group_id,
    score,
    is_positive,
    weight,
    cluster_id
from events
