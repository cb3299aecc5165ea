{{ config(materialized='view') }}

select
    vehicles.route_id,
    vehicles.vehicle_id,
    {{ cutline.time_at('labels.at_us') }} as observed_at,
    stops.stop_seq,
    {{ cutline.band_name('labels.band_number') }} as time_band,
    labels.*
from {{ ref('int_occupancy__targets_calibrated') }} as labels
left join {{ ref('int_occupancy__vehicles_numbered') }} as vehicles
    on labels.vehicle_number = vehicles.vehicle_number
left join {{ ref('int_occupancy__stops_numbered') }} as stops
    on labels.route_number = stops.route_number and labels.stop_number = stops.stop_number
where labels.is_label
