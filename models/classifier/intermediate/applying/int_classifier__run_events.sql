{{ config(materialized='view') }}

with events as (
    select
        runs.run_id,
        runs.sample_id,
        runs.model,
        runs.review_cut,
        runs.block_cut,
        events.*
    from {{ ref('int_classifier__policy_events') }} as events
    inner join {{ ref('int_classifier__runs') }} as runs
        on events.split_id = runs.split_id and events.fold = runs.fold
),

ranked as ({{ cutline.with_ranking_keys('events', ref('int_classifier__risks')) }})

select
    *,
    block_key >= block_cut as is_blocked,
    block_key < block_cut and review_key >= review_cut as is_queued
from ranked
