-- What the fits used is counted again here, by a join on dates and not by their running sums.
with dates as (
    select * from {{ ref('int_occupancy__dates_numbered') }}
),

points as (
    select
        dates.date_number,
        sum(pairs.n_pairs) as n_labels,
        sum(pairs.n_full) as n_full
    from {{ ref('int_occupancy__evidence_counted') }} as pairs
    inner join dates on pairs.service_date = dates.service_date
    where pairs.is_point
    group by dates.date_number
),

sampled as (
    select
        date_number,
        count(*) as n_labels,
        max(half_hour_labels) as most_in_half_hour
    from {{ ref('int_occupancy__targets_described') }}
    where is_label
    group by date_number
),

earlier as (
    select
        dates.date_number,
        coalesce(sum(points.n_labels), 0) as n_labels,
        coalesce(sum(points.n_full), 0) as n_full,
        sum(sampled.n_labels) as n_forecast
    from dates
    left join points on dates.date_number > points.date_number
    left join sampled on points.date_number = sampled.date_number and points.date_number > 1
    group by dates.date_number
),

totals as (
    select
        (select sum(points.n_labels) from points) as n_points,
        (select coalesce(sum(sampled.n_labels), 0) from sampled) as n_sampled
),

last_date as (
    select max(service_date) as service_date from dates
    where not is_tomorrow
),

earlier_cells as (
    select
        route_number,
        band_number,
        stop_number,
        sum(n_pairs * weight) as weight
    from {{ ref('int_occupancy__pairs_spread') }}
    where service_date < (select last_date.service_date from last_date)
    group by route_number, band_number, stop_number
)

select 'base_rate' as fit
from {{ ref('int_occupancy__targets_forecast') }} as labels
inner join earlier on labels.date_number = earlier.date_number
where
    labels.is_label
    and abs(labels.base_rate * (earlier.n_labels + 1) - (earlier.n_full + 0.5)) > 0.01
union all
select 'calibrator' as fit
from {{ ref('int_occupancy__calibrators_fitted') }} as calibrators
inner join earlier on calibrators.date_number = earlier.date_number
where calibrators.n_labels is distinct from earlier.n_forecast
union all
select 'half_hour' as fit
from sampled
inner join earlier on sampled.date_number = earlier.date_number
where sampled.most_in_half_hour > earlier.n_labels
union all
-- Every label is a target, or else a sample is, whose size varies by under 1,000.
select 'labels' as fit
from totals
where
    (n_points <= {{ cutline.label_sample_size() }} and n_sampled != n_points)
    or abs(n_sampled - least(coalesce(n_points, 0), {{ cutline.label_sample_size() }})) > 10000
union all
select 'cell' as fit
from {{ ref('int_occupancy__cells_forecast') }} as cells
inner join last_date on cells.service_date = last_date.service_date
left join earlier_cells using (route_number, band_number, stop_number)
where abs(cells.point_count + cells.interval_weight - coalesce(earlier_cells.weight, 0)) > 1e-4
