{{ config(materialized='view') }}

select
    route_id,
    vehicle_id,
    observed_at,
    state,
    seats,
    -- A bus that has arrived (state 1) has not left that stop yet.
    case when state = 1 then stop_seq - 1 else stop_seq end as stop_seq,
    coalesce(state between 0 and 2, not has_state) as is_state_known
from {{ cutline.input('polls') }}
