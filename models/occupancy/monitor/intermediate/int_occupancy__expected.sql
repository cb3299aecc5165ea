-- Run by `cutline export`, on the study: each date as it was forecast from the dates before it.
with readings as (
    select
        '(all)' as period,
        targets.service_date as day,
        routes.route_id as segment,
        targets.is_full,
        targets.base_rate,
        case when verdict.uses_bus then targets.live else targets.timetable end as forecast
    from {{ ref('int_occupancy__targets_calibrated') }} as targets
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on targets.route_number = routes.route_number
    cross join {{ ref('occupancy__verdict') }} as verdict
    where targets.is_judged and not targets.is_label
),

counts as ({{ cutline.readings_by_day(
    ref('int_occupancy__pairs_counted'), ref('int_occupancy__routes_numbered')
) }}),

days as (
    select
        day,
        sum(readings_per_day) as traffic
    from counts
    group by day
),

constants as (
    select
        {{ cutline.weekend_traffic('traffic') }} as weekend_traffic,
        max(day) as last_day,
        (
            select max_by(network.network_rate, network.date_number)
            from {{ ref('int_occupancy__network_counted') }} as network
        ) as base_rate
    from days
),

day_counts as (
    select
        counts.*,
        constants.weekend_traffic,
        '(all)' as period
    from counts
    cross join constants
)

select
    tallies.*,
    constants.*
from ({{ cutline.occupancy_tallies('readings', 'day_counts') }}) as tallies
cross join constants
