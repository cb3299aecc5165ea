{{ config(materialized='view') }}

select
    route_id,
    stop_seq,
    stop_id,
    stop_name,
    coalesce(is_boarding, true) as is_boarding,
    coalesce(is_turnaround, false) as is_turnaround
from {{ cutline.input('stops') }}
