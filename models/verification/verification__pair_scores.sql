{{ config(materialized='view') }}

with pairs as (
    select
        clips.clip_id,
        refs.reference_id,
        {{ cutline.list_item('clips.scores', 'refs.reference_index') }} as score
    from {{ ref('int_verification__clip_scores') }} as clips
    cross join {{ ref('int_verification__references') }} as refs
)

select *
from pairs
where score is not null
