{% set window_us = cutline.floor_int(cutline.setting_sql('point_gap_s') ~ ' * 1e6') %}
{% set lead_us = cutline.floor_int(cutline.setting_sql('forecast_lead_s') ~ ' * 1e6') %}
{# Distance and seats share one integer, so a plain min finds the nearest, then fullest, bus. #}
{% set unknown_seats = 2 ** 31 - 1 %}

with polls as (
    select
        route_id,
        vehicle_id,
        observed_at,
        next_at,
        stop_seq,
        seats,
        outcome in ('point', 'interval', 'not_boarding') and seats is not null as is_move,
        outcome = 'point' as is_label
    from {{ ref('int_occupancy__polls_paired') }}
),

moves as (
    select
        *,
        case when is_label then {{ cutline.microseconds('observed_at') }} - {{ lead_us }} end
            as issued_us
    from polls
    where is_move
),

-- A poll says where its vehicle is until the next one replaces it, or it grows too old.
sightings as (
    select
        route_id,
        stop_seq,
        coalesce(seats, {{ unknown_seats }}) as seats,
        {{ cutline.microseconds('observed_at') }} as from_us,
        least(from_us + {{ window_us }}, {{ cutline.microseconds('next_at') }} - 1) as until_us
    from polls
),

-- A sighting lasts into at most one more period, so an equality on periods narrows the join.
in_both_periods as (
    select
        sightings.*,
        {{ cutline.floor_int('sightings.from_us / ' ~ window_us) }} + later.periods as period
    from sightings
    cross join (values (0), (1)) as later (periods)
),

by_period as (
    select * from in_both_periods
    where period * {{ window_us }} <= until_us
),

nearest as (
    select
        moves.route_id,
        moves.vehicle_id,
        moves.observed_at,
        moves.stop_seq,
        moves.seats,
        moves.is_label,
        min(
            cast(moves.stop_seq - by_period.stop_seq as bigint) * {{ unknown_seats + 1 }}
            + by_period.seats
        ) as upstream
    from moves
    left join by_period
        on
            moves.route_id = by_period.route_id
            and {{ cutline.floor_int('moves.issued_us / ' ~ window_us) }} = by_period.period
            and moves.issued_us between by_period.from_us and by_period.until_us
            and moves.stop_seq > by_period.stop_seq
    group by all
)

select
    nearest.route_id,
    nearest.vehicle_id,
    nearest.observed_at,
    dates.service_date,
    dates.date_number,
    dates.is_weekend,
    {{ cutline.minute_of_day('nearest.observed_at') }} as minute_of_day,
    {{ cutline.time_band('nearest.observed_at', cutline.setting('time_bands')) }} as time_band,
    nearest.stop_seq,
    nearest.seats,
    nearest.is_label,
    cast(nullif(nearest.upstream % {{ unknown_seats + 1 }}, {{ unknown_seats }}) as int)
        as upstream_seats,
    case
        when upstream_seats is not null
            then cast(floor(nearest.upstream / {{ unknown_seats + 1 }}) as int)
    end as upstream_distance
from nearest
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on cast(nearest.observed_at as date) = dates.service_date
