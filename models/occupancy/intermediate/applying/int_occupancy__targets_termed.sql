{{ config(materialized='view') }}

with targets as (
    select
        {% for column in [
            'route_number', 'vehicle_number', 'at_us', 'date_number', 'is_weekend', 'minute_of_day',
            'stop_number', 'step', 'is_long_gap', 'is_label', 'is_full', 'draw', 'n_readings',
            'near_rate', 'stop_rate', 'near_seats', 'stop_seats', 'day_seats', 'most_seats',
            'bus_stop_seats', 'bus_day_seats', 'half_hour_labels', 'half_hour_fulls'
        ] -%}
            described.{{ column }},
        {% endfor -%}
        -- Like the near and stop rates, it moves 2% towards the network's.
        {{ cutline.sigmoid(cutline.logit('described.day_rate') ~ ' + peaks.peak_log_odds') }}
        * 0.98e0 + 0.02e0 * peaks.network_rate as wide_rate,
        not described.is_label and described.lead_s is null as is_tomorrow,
        coalesce(described.lead_s, {{ cutline.setting('forecast_lead_s') }}) as lead_s,
        nullif(described.bus_distance, 0) as bus_distance,
        case when described.bus_distance > 0 then described.bus_seats end as bus_seats,
        case when described.is_label and described.hidden_bus >= 0 then described.hidden_bus = 1 end
            as follows_hidden_bus
    from {{ ref('int_occupancy__targets_described') }} as described
    left join {{ ref('int_occupancy__peaks_smoothed') }} as peaks
        on
            described.date_number = peaks.date_number
            and described.is_weekend = peaks.is_weekend
            and {{ cutline.slot('described.minute_of_day') }} = peaks.slot
)

{{ cutline.with_live_terms('targets') }}
