{{ config(materialized='view') }}

select
    pairs.route_number,
    pairs.band_number,
    spans.stop_number,
    pairs.service_date,
    pairs.is_point,
    pairs.n_pairs,
    pairs.n_full,
    spans.weight
from {{ ref('int_occupancy__evidence_counted') }} as pairs
inner join {{ ref('int_occupancy__spans_spread') }} as spans
    on
        pairs.route_number = spans.route_number
        and pairs.stop_number = spans.last_stop_number
        and pairs.step = spans.step
