{{ config(materialized='view') }}

with labels as (
    select
        route_number,
        vehicle_number,
        at_us,
        date_number,
        minute_of_day,
        stop_seq,
        near_rate,
        stop_rate,
        wide_rate,
        near_seats,
        seats_taken,
        seats = 0 as is_full,
        nullif(upstream_seats, -1) as upstream_seats,
        nullif(upstream_distance, 0) as upstream_distance
    from {{ ref('int_occupancy__history_smoothed') }}
    -- The first date has no history, so it is neither forecast nor able to teach the weights.
    where is_label and date_number > 1
)

select
    *,
    case
        when upstream_seats is null then 'no_upstream_bus'
        when upstream_seats = 0 then 'upstream_full'
        else 'upstream_has_seats'
    end as situation,
    {{ cutline.double('1') }} as intercept,
    {{ cutline.logit('near_rate') }} as near_log_odds,
    {{ cutline.logit('stop_rate') }} as stop_log_odds,
    {{ cutline.logit('wide_rate') }} as wide_log_odds,
    ln(1 + near_seats) as log_near_seats,
    coalesce(ln(1 + {{ cutline.double('upstream_seats') }}), 0) as log_upstream_seats,
    -- The bus's seats, less those that usually go between there and here.
    coalesce(asinh(upstream_seats - seats_taken), 0) as projected_seats,
    coalesce(ln(upstream_distance), 0) as log_distance
from labels
