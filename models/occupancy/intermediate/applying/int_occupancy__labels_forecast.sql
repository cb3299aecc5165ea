-- Every label has its cell, half hour and weights. Left joins only keep the planner from joining
-- those to each other first, which multiplies their rows.
with labels as (
    select
        described.*,
        dates.service_date,
        {{ cutline.band_number('described.minute_of_day') }} as band_number
    from {{ ref('int_occupancy__labels_described') }} as described
    left join {{ ref('int_occupancy__dates_numbered') }} as dates
        on described.date_number = dates.date_number
),

risks as (
    select
        labels.*,
        cells.point_count + cells.interval_weight > 0 as is_cell_seen,
        cells.base_rate,
        cells.point_only,
        cells.interval_weighted,
        {{ cutline.shrunk('half_hours.n_full', 'half_hours.n_labels', 'cells.route_rate', '4') }}
            as cell_risk,
        -- A group with no pair yet has the overall fit.
        coalesce(fitted.a, pooled.a) as a,
        coalesce(fitted.b, pooled.b) as b,
        {% for term in cutline.live_terms() -%}
            {{ '+' if not loop.first }} weights.{{ term }} * labels.{{ term }}
        {% endfor %} as live_log_odds
    from labels
    left join {{ ref('int_occupancy__cells_forecast') }} as cells
        on
            labels.route_number = cells.route_number
            and labels.service_date = cells.service_date
            and labels.stop_seq = cells.stop_seq
            and labels.band_number = cells.band_number
    left join {{ ref('int_occupancy__half_hours_counted') }} as half_hours
        on
            labels.route_number = half_hours.route_number
            and labels.service_date = half_hours.service_date
            and labels.stop_seq = half_hours.stop_seq
            and {{ cutline.half_hour('labels.minute_of_day') }} = half_hours.half_hour
    left join {{ ref('int_occupancy__live_fitted') }} as weights
        on
            labels.route_number = weights.route_number
            and labels.date_number = weights.date_number
            and labels.situation = weights.situation
    left join {{ ref('int_occupancy__transitions_pooled') }} as pooled
        on labels.service_date = pooled.service_date
    left join {{ ref('int_occupancy__transitions_fitted') }} as fitted
        on
            labels.route_number = fitted.route_number
            and labels.service_date = fitted.service_date
            and {{ cutline.is_pm('labels.minute_of_day') }} = fitted.is_pm
            and {{ cutline.stop_block('labels.stop_seq') }} = fitted.stop_block
),

with_transition as (
    select
        *,
        {{ cutline.transition_risk('upstream_seats = 0', 'upstream_distance', 'a', 'b') }}
            as transition_risk
    from risks
)

select
    route_number,
    vehicle_number,
    at_us,
    date_number,
    band_number,
    stop_seq,
    is_full,
    is_cell_seen,
    {{ cutline.settled_score('base_rate') }} as base_rate,
    {{ cutline.settled_score('point_only') }} as point_only,
    {{ cutline.settled_score('interval_weighted') }} as interval_weighted,
    {{ cutline.settled_score(cutline.blended_risk('cell_risk', 'transition_risk')) }} as markov_raw,
    -- Steps of 0.05 move no forecast by more than 0.007, and leave far fewer scores to resample.
    {{ cutline.settled_score(cutline.sigmoid('floor(live_log_odds * 20 + 0.5) / 20')) }} as live
from with_transition
