{{ config(
    materialized='cutline_function',
    enabled=target.type == 'duckdb',
    meta={
        'function': 'live_forecast',
        'parameters': 'route, stop, kind_of_day, day_minute, bus_stop := null, seats_left := null'
    }
) }}

with checked__events as (
    select
        {{ cutline.text('route') }} as route_id,
        lower(kind_of_day) as day_type,
        day_minute as minute_of_day,
        stop as stop_seq,
        bus_stop as bus_stop_seq,
        seats_left as bus_seats
),

-- The bus is placed even where it is to be ignored, so that a mistake is never a number.
asked as (
    select
        checked__events.* exclude (bus_seats),
        ways.with_bus,
        case when ways.with_bus then checked__events.bus_seats end as bus_seats
    from checked__events
    cross join (values (false), (true)) as ways (with_bus)
),

forecasts as (
    {{ cutline.live_forecasts(
        'asked', ['with_bus'], ref('occupancy__live_history'), ref('occupancy__live_weights')
    ) }}
)

select
    case
        when coalesce(bus_stop, seats_left) is null or count(forecasts.bus_distance) > 0
            then max(case when forecasts.with_bus = verdict.uses_bus then forecasts.p_full end)
    end as p_full
from forecasts
cross join {{ ref('occupancy__verdict') }} as verdict
