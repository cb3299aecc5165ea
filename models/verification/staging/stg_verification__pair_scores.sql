{{ config(materialized='view') }}

select
    clip_id,
    reference_id,
    score
from {{ cutline.input('pair_scores') }}
