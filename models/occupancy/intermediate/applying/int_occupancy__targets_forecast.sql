-- Every target has its cell. Left joins only keep the planner from joining the fits
-- to each other first, which multiplies their rows.
with targets as (
    select
        described.*,
        dates.service_date,
        dates.network_rate,
        {{ cutline.band_number('described.minute_of_day') }} as band_number
    from {{ ref('int_occupancy__targets_weighed') }} as described
    left join {{ ref('int_occupancy__network_counted') }} as dates
        on described.date_number = dates.date_number
    where not described.is_tomorrow and described.lead_s = {{ cutline.setting('forecast_lead_s') }}
),

risks as (
    select
        targets.*,
        cells.point_count + cells.interval_weight > 0 as is_cell_seen,
        case when targets.is_label then cells.base_rate else targets.network_rate end as base_rate,
        cells.point_only,
        cells.interval_weighted,
        {{ cutline.cell_risk(
            'targets.half_hour_fulls', 'targets.half_hour_labels', 'cells.route_rate'
        ) }} as cell_risk,
        -- A group with no pair yet has the overall fit.
        coalesce(fitted.a, pooled.a) as a,
        coalesce(fitted.b, pooled.b) as b
    from targets
    left join {{ ref('int_occupancy__cells_forecast') }} as cells
        on
            targets.route_number = cells.route_number
            and targets.service_date = cells.service_date
            and targets.stop_number = cells.stop_number
            and targets.band_number = cells.band_number
    left join {{ ref('int_occupancy__transitions_pooled') }} as pooled
        on targets.service_date = pooled.service_date
    left join {{ ref('int_occupancy__transitions_fitted') }} as fitted
        on
            targets.route_number = fitted.route_number
            and targets.service_date = fitted.service_date
            and {{ cutline.is_pm('targets.minute_of_day') }} = fitted.is_pm
            and {{ cutline.stop_block('targets.stop_number') }} = fitted.stop_block
),

with_transition as (
    select
        *,
        {{ cutline.transition_risk('bus_seats = 0', 'bus_distance', 'a', 'b') }}
            as transition_risk
    from risks
)

select
    route_number,
    vehicle_number,
    at_us,
    date_number,
    band_number,
    stop_number,
    step,
    is_long_gap,
    is_label,
    follows_hidden_bus,
    is_full,
    is_cell_seen,
    {{ cutline.settled_score('base_rate') }} as base_rate,
    {{ cutline.settled_score('point_only') }} as point_only,
    {{ cutline.settled_score('interval_weighted') }} as interval_weighted,
    {{ cutline.settled_score(cutline.blended_risk('cell_risk', 'transition_risk')) }} as markov_raw,
    {{ cutline.stepped_score('timetable_log_odds') }} as timetable,
    {{ cutline.stepped_score('live_log_odds') }} as live
from with_transition
