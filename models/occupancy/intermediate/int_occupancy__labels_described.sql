{{ config(materialized='view') }}

with history as (
    select * from {{ ref('int_occupancy__history_smoothed') }}
),

labels as (
    select
        *,
        {{ cutline.live_slot('minute_of_day') }} as slot
    from {{ ref('int_occupancy__labels_sighted') }}
    -- The first date has no history, so it is neither forecast nor able to teach the weights.
    where date_number > 1
)

select
    labels.*,
    case
        when labels.upstream_seats is null then 'no_upstream_bus'
        when labels.upstream_seats = 0 then 'upstream_full'
        else 'upstream_has_seats'
    end as situation,
    {{ cutline.double('1') }} as intercept,
    {{ cutline.logit('here.near_rate') }} as near_log_odds,
    {{ cutline.logit('here.stop_rate') }} as stop_log_odds,
    {{ cutline.logit('here.wide_rate') }} as wide_log_odds,
    ln(1 + here.near_seats) as log_near_seats,
    coalesce(ln(1 + {{ cutline.double('labels.upstream_seats') }}), 0) as log_upstream_seats,
    -- The bus's seats, less those that usually go between there and here.
    coalesce(asinh(labels.upstream_seats - (there.stop_seats - here.stop_seats)), 0)
        as projected_seats,
    coalesce(ln(labels.upstream_distance), 0) as log_distance
from labels
inner join history as here
    on
        labels.route_id = here.route_id
        and labels.date_number = here.date_number
        and labels.slot = here.slot
        and labels.stop_seq = here.stop_seq
left join history as there
    on
        labels.route_id = there.route_id
        and labels.date_number = there.date_number
        and labels.slot = there.slot
        and labels.stop_seq - labels.upstream_distance = there.stop_seq
