{{ config(materialized='view') }}

-- The first date has no weights, and no forecast.
select
    targets.*,
    {{ cutline.live_log_odds('timetable', 'targets') }} as timetable_log_odds,
    {{ cutline.live_log_odds('live', 'targets') }} as live_log_odds
from {{ ref('int_occupancy__targets_termed') }} as targets
left join {{ ref('int_occupancy__live_fitted') }} as timetable
    on
        targets.route_number = timetable.route_number
        and targets.date_number = timetable.date_number
        and timetable.situation = 0
left join {{ ref('int_occupancy__live_fitted') }} as live
    on
        targets.route_number = live.route_number
        and targets.date_number = live.date_number
        and targets.situation = live.situation
where targets.date_number > 1
