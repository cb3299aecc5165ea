{{ config(materialized='view') }}

with applied as (
    {{ cutline.isotonic_apply(
        ref('int_occupancy__targets_forecast'),
        ref('int_occupancy__calibrators_fitted'),
        ['date_number'],
        'markov_raw'
    ) }}
)

select
    applied.*,
    dates.service_date,
    dates.is_judged,
    coalesce({{ cutline.settled_score('applied.calibrated') }}, applied.markov_raw) as markov
from applied
left join {{ ref('int_occupancy__dates_numbered') }} as dates
    on applied.date_number = dates.date_number
