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
        {{ cutline.day_type('targets.is_weekend') }} as day_type,
        5 * {{ cutline.slot('targets.minute_of_day') }} as minute_of_day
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
        (select max(model) from {{ ref('frozen_occupancy__verdict') }}) = 'live' as is_live,
        max(base_rate) as base_rate
    from {{ ref('frozen_occupancy__expected') }}
),

placed as (
    select
        readings.route_id,
        readings.service_date,
        readings.is_full,
        frozen.base_rate,
        {% for column in [
            'near_rate', 'stop_rate', 'wide_rate', 'near_seats', 'stop_seats', 'day_seats', 'most_seats'
        ] -%}
            here.{{ column }},
        {% endfor -%}
        there.stop_seats as bus_stop_seats,
        there.day_seats as bus_day_seats,
        here.stop_number - there.stop_number as bus_distance,
        case when there.stop_number is not null then readings.bus_seats end as bus_seats
    from readings
    cross join frozen
    left join {{ history }} as here
        on {{ cutline.same_keys(
            ['route_id', 'day_type', 'minute_of_day', 'stop_seq'], 'readings', 'here'
        ) }}
    left join {{ history }} as there
        on
            {{ cutline.same_keys(['route_id', 'day_type', 'minute_of_day'], 'readings', 'there') }}
            and case when frozen.is_live then readings.bus_stop_seq end = there.stop_seq
),

weights as (
    select
        route_id,
        {% for term in cutline.live_terms() -%}
            max(case when term = '{{ term }}' then weight end) as {{ term }},
        {% endfor -%}
        case situation
            {% for name in cutline.live_situations() -%}
                when '{{ name }}' then {{ loop.index0 }}
            {% endfor %}
        end as situation_number
    from {{ ref('frozen_occupancy__live_weights') }}
    group by route_id, situation
)

select
    {{ cutline.monitor_period('terms.service_date') }} as period,
    terms.service_date as day,
    terms.route_id as segment,
    terms.is_full,
    terms.base_rate,
    case
        when terms.near_rate is not null
            then {{ cutline.sigmoid(cutline.live_log_odds('weights', 'terms')) }}
    end as forecast
from ({{ cutline.with_live_terms('placed') }}) as terms
left join weights
    on terms.route_id = weights.route_id and terms.situation = weights.situation_number
