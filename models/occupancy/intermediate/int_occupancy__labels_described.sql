{{ config(materialized='view') }}

with labels as (
    select
        *,
        seats = 0 as is_full,
        {{ cutline.live_slot('minute_of_day') }} as slot
    from {{ ref('int_occupancy__moves_sighted') }}
    -- The first date has no history, so it is neither forecast nor able to teach the weights.
    where is_label and date_number > 1
)

select
    labels.*,
    case
        when labels.upstream_seats is null then 'no_upstream_bus'
        when labels.upstream_seats = 0 then 'upstream_full'
        else 'upstream_has_seats'
    end as situation,
    {{ cutline.double('1') }} as intercept,
    {{ cutline.logit('history.near_rate') }} as near_log_odds,
    {{ cutline.logit('history.stop_rate') }} as stop_log_odds,
    {{ cutline.logit('history.wide_rate') }} as wide_log_odds,
    ln(1 + history.near_seats) as log_near_seats,
    coalesce(ln(1 + {{ cutline.double('labels.upstream_seats') }}), 0) as log_upstream_seats,
    -- The bus's seats, less those that usually go between there and here.
    coalesce(asinh(labels.upstream_seats - history.seats_taken), 0) as projected_seats,
    coalesce(ln(labels.upstream_distance), 0) as log_distance
from labels
left join {{ ref('int_occupancy__history_smoothed') }} as history
    on
        labels.route_id = history.route_id
        and labels.date_number = history.date_number
        and labels.slot = history.slot
        and labels.stop_seq = history.stop_seq
        and coalesce(labels.upstream_distance, 0) = history.distance
