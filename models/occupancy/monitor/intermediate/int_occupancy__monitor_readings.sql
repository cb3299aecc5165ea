{% set history = ref('frozen_occupancy__live_history') %}
{% set stops = ref('int_occupancy__stops_numbered') %}

-- Of a target, only the reading and its bus are taken: all history and weights are the policy's.
-- Stops go by stop_seq, since later data may number them differently.
with readings as (
    select
        stops.route_id,
        stops.stop_seq,
        passed.stop_seq as bus_stop_seq,
        dates.service_date,
        targets.is_full,
        targets.bus_seats,
        targets.minute_of_day,
        {{ cutline.day_type('targets.is_weekend') }} as day_type
    from {{ ref('int_occupancy__targets_described') }} as targets
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on targets.date_number = dates.date_number
    inner join {{ stops }} as stops
        on targets.route_number = stops.route_number and targets.stop_number = stops.stop_number
    left join {{ stops }} as passed
        on
            targets.route_number = passed.route_number
            and targets.stop_number - nullif(targets.bus_distance, 0) = passed.stop_number
    where not targets.is_label and targets.lead_s = {{ cutline.setting('forecast_lead_s') }}
),

frozen as (
    select
        (select max(uses_bus) from {{ ref('frozen_occupancy__verdict') }}) as uses_bus,
        max(base_rate) as base_rate
    from {{ ref('frozen_occupancy__expected') }}
),

asked as (
    select
        readings.route_id,
        readings.day_type,
        readings.minute_of_day,
        readings.stop_seq,
        readings.bus_seats,
        readings.service_date,
        readings.is_full,
        frozen.base_rate,
        case when frozen.uses_bus then readings.bus_stop_seq end as bus_stop_seq
    from readings
    cross join frozen
)

select
    {{ cutline.monitor_period('service_date') }} as period,
    service_date as day,
    route_id as segment,
    is_full,
    base_rate,
    p_full as forecast
from ({{ cutline.live_forecasts(
    'asked', ['route_id', 'service_date', 'is_full', 'base_rate'], history,
    ref('frozen_occupancy__live_weights')
) }}) as forecasts
