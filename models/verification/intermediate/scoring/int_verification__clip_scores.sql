{{ config(materialized='view') }}

-- At most one side has rows: supplied scores replace DTW.
select
    clips.clip_id,
    scored.scores
from {{ ref('int_verification__dtw_scores') }} as scored
inner join {{ ref('int_verification__clips_keyed') }} as clips on scored.clip_key = clips.clip_key
union all
select
    clip_id,
    scores
from {{ ref('int_verification__supplied_scores') }}
