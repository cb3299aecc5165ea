{% set window_us = cutline.floor_int(cutline.setting_sql('point_gap_s') ~ ' * 1e6') %}
{% set lead_us = cutline.floor_int(cutline.setting_sql('forecast_lead_s') ~ ' * 1e6') %}
{# Distance and seats share one integer, so that a plain min finds the nearest, then fullest, bus. #}
{% set unknown_seats = 2 ** 31 - 1 %}

with polls as (
    select
        *,
        {{ cutline.microseconds('observed_at') }} as observed_us
    from {{ ref('int_occupancy__polls_paired') }}
),

labels as (
    select
        *,
        observed_us - {{ lead_us }} as issued_us
    from polls
    where outcome = 'point'
),

-- A poll says where its vehicle is until the next one replaces it, or it grows too old.
sightings as (
    select
        route_id,
        stop_seq,
        coalesce(seats, {{ unknown_seats }}) as seats,
        observed_us as from_us,
        least(observed_us + {{ window_us }}, {{ cutline.microseconds('next_at') }} - 1) as until_us
    from polls
),

-- A sighting lasts into at most one more period, so an equality on periods narrows the join.
by_period as (
    select *, {{ cutline.floor_int('from_us / ' ~ window_us) }} as period
    from sightings
    union all
    select *, {{ cutline.floor_int('until_us / ' ~ window_us) }} as period
    from sightings
    where floor(until_us / {{ window_us }}) > floor(from_us / {{ window_us }})
),

nearest as (
    select
        labels.route_id,
        labels.vehicle_id,
        labels.observed_at,
        labels.stop_seq,
        labels.seats = 0 as is_full,
        min(
            cast(labels.stop_seq - by_period.stop_seq as bigint) * {{ unknown_seats + 1 }}
            + by_period.seats
        ) as upstream
    from labels
    left join by_period
        on
            labels.route_id = by_period.route_id
            and {{ cutline.floor_int('labels.issued_us / ' ~ window_us) }} = by_period.period
            and labels.issued_us between by_period.from_us and by_period.until_us
            and labels.stop_seq > by_period.stop_seq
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
    nearest.is_full,
    cast(nullif(nearest.upstream % {{ unknown_seats + 1 }}, {{ unknown_seats }}) as int)
        as upstream_seats,
    case
        when upstream_seats is not null
            then cast(floor(nearest.upstream / {{ unknown_seats + 1 }}) as int)
    end as upstream_distance
from nearest
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on cast(nearest.observed_at as date) = dates.service_date
