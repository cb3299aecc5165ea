{{ config(materialized='view') }}

with applied as (
    {{ cutline.isotonic_apply(
        ref('int_occupancy__labels_forecast'),
        ref('int_occupancy__calibrators_fitted'),
        ['date_number'],
        'markov_raw'
    ) }}
)

select
    vehicles.route_id,
    vehicles.vehicle_id,
    {{ cutline.time_at('applied.at_us') }} as observed_at,
    dates.service_date,
    {{ cutline.band_name('applied.band_number') }} as time_band,
    applied.*,
    dates.is_judged,
    coalesce({{ cutline.settled_score('applied.calibrated') }}, applied.markov_raw) as markov
from applied
left join {{ ref('int_occupancy__vehicles_numbered') }} as vehicles
    on applied.vehicle_number = vehicles.vehicle_number
left join {{ ref('int_occupancy__dates_numbered') }} as dates
    on applied.date_number = dates.date_number
