with readings as (
    select
        service_date,
        n_pairs as n_readings,
        case when ends_full then n_pairs else 0 end as n_full,
        total_seats
    from {{ ref('int_occupancy__pairs_counted') }}
    where is_reading
    union all
    select
        service_date,
        0 as n_readings,
        0 as n_full,
        0 as total_seats
    from {{ ref('int_occupancy__dates_numbered') }}
)

select
    dates.date_number,
    dates.service_date,
    dates.is_weekend,
    earlier.n_readings,
    earlier.trained_through,
    {{ cutline.shrunk('earlier.n_full', 'earlier.n_readings', '0.5e0', '1') }} as network_rate,
    coalesce({{ cutline.ratio('earlier.total_seats', 'earlier.n_readings') }}, 0) as network_seats
from (
    {{ cutline.earlier_totals('readings', [], ['n_readings', 'n_full', 'total_seats']) }}
) as earlier
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on earlier.service_date = dates.service_date
