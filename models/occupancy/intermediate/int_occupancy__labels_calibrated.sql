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
    *,
    coalesce({{ cutline.settled_score('calibrated') }}, markov_raw) as markov
from applied
