{% set cell = ['route_number', 'band_number', 'stop_number'] %}
{% set totals = ['point_count', 'point_full', 'interval_weight', 'interval_full_weight'] %}

with evidence as (
    select
        route_number,
        band_number,
        stop_number,
        service_date,
        case when is_point then n_pairs else 0 end as point_count,
        case when is_point then n_full else 0 end as point_full,
        case when is_point then 0 else n_pairs * weight end as interval_weight,
        case when is_point then 0 else n_full * weight end as interval_full_weight
    from {{ ref('int_occupancy__pairs_spread') }}
    union all
    -- These readings are no evidence for a cell, but they need its forecast.
    select
        route_number,
        band_number,
        stop_number,
        service_date,
        0 as point_count,
        0 as point_full,
        0 as interval_weight,
        0 as interval_full_weight
    from {{ ref('int_occupancy__pairs_counted') }}
    where is_reading and outcome = 'too_many_stops'
),

by_date as (
    {{ cutline.totals_by_date('evidence', cell, totals) }}
),

with_tomorrow as (
    select * from by_date
    union all
    select
        cells.*,
        dates.service_date,
        0 as point_count,
        0 as point_full,
        0 as interval_weight,
        0 as interval_full_weight
    from (select distinct {{ cell | join(', ') }} from by_date) as cells
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
    where dates.is_tomorrow
),

bands_by_date as (
    {{ cutline.totals_by_date('with_tomorrow', cell[:2], totals) }}
),

overall as (
    select
        service_date,
        {{ cutline.shrunk('point_full', 'point_count', '0.5e0', '1') }} as base_rate
    from ({{ cutline.earlier_totals('bands_by_date', [], totals) }}) as earlier
),

routes as (
    select
        route_number,
        service_date,
        overall.base_rate,
        {{ cutline.shrunk_cell('overall.base_rate', 'overall.base_rate') }}
    from ({{ cutline.earlier_totals('bands_by_date', cell[:1], totals) }}) as earlier
    inner join overall using (service_date)
),

bands as (
    select
        route_number,
        earlier.band_number,
        service_date,
        routes.base_rate,
        routes.point_only as route_rate,
        {{ cutline.shrunk_cell('routes.point_only', 'routes.interval_weighted') }}
    from ({{ cutline.earlier_totals('bands_by_date', cell[:2], totals) }}) as earlier
    inner join routes using (route_number, service_date)
)

select
    earlier.*,
    bands.base_rate,
    bands.route_rate,
    {{ cutline.shrunk_cell('bands.point_only', 'bands.interval_weighted') }}
from ({{ cutline.earlier_totals('with_tomorrow', cell, totals) }}) as earlier
inner join bands using (route_number, band_number, service_date)
