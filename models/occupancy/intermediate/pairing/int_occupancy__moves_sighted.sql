{% set lead_us = cutline.floor_int(cutline.setting('forecast_lead_s') ~ ' * 1e6') %}
{% set window_us = cutline.floor_int(cutline.setting('point_gap_s') ~ ' * 1e6') %}

with polls as (
    select
        route_id,
        route_number,
        vehicle_number,
        {{ cutline.microseconds('observed_at') }} as at_us,
        stop_seq,
        coalesce(seats, -1) as seats,
        coalesce(outcome in ('point', 'interval', 'not_boarding') and seats is not null, false)
            as is_move,
        coalesce(outcome = 'point', false) as is_label
    from ({{ cutline.with_outcomes(
        ref('int_occupancy__polls_paired'),
        ref('int_occupancy__routes_numbered'),
        ref('int_occupancy__spans_listed')
    ) }}) as judged
),

blocks as (
    select
        {{ cutline.share_out() }} route_number,
        {{ cutline.pack(['vehicle_number', 'at_us', 'stop_seq', 'seats', 'is_label', 'is_move']) }}
            as polls
    from polls
    -- By the number alone, DuckDB would run every later step on one thread.
    group by route_id, route_number
),

sighted as (
    select
        route_number,
        {{ cutline.unpack('cutline_sight_upstream(polls, ' ~ lead_us ~ ', ' ~ window_us ~ ')') }}
            as move
    from blocks
),

moves as (
    select
        sighted.route_number,
        move.*
    from sighted
)

select
    moves.*,
    dates.date_number,
    {{ cutline.minute_of_day(cutline.time_at('moves.at_us')) }} as minute_of_day
from moves
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on cast({{ cutline.time_at('moves.at_us') }} as date) = dates.service_date
