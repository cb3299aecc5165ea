select
    pieces.lower_score,
    pieces.upper_score,
    pieces.lower_value,
    pieces.upper_value,
    pieces.n_labels,
    pieces.n_full
from {{ ref('int_occupancy__calibrators_fitted') }} as pieces
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on pieces.date_number = dates.date_number
where dates.is_tomorrow
