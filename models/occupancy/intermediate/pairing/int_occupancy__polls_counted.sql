with minutes as (
    select {{ cutline.unpack(cutline.integers_below('1440')) }} as minute_of_day
),

parts as (
    select
        minute_of_day,
        2 * {{ cutline.band_number('minute_of_day') }}
        + cast({{ cutline.is_pm('minute_of_day') }} as int) as part_of_day
    from minutes
),

clock as (
    select {{ cutline.pack(['minute_of_day', 'part_of_day']) }} as minutes from parts
),

counted as (
    select
        route_number,
        {{ cutline.unpack('cutline_count_polls(pieces, stops, rules, minutes)') }} as alike
    from {{ ref('int_occupancy__routes_packed') }}
    cross join clock
)

select
    counted.route_number,
    alike.kind,
    alike.n_polls,
    alike.total_seats,
    date '1970-01-01' + alike.day as service_date,
    cast(floor(alike.part_of_day / 2) as int) as band_number,
    alike.part_of_day % 2 = 1 as is_pm
from counted
