with study as (
    select coalesce(max(weekend_traffic), 1) as weekend_traffic
    from {{ ref('frozen_occupancy__expected') }}
),

day_counts as (
    select
        *,
        {{ cutline.monitor_period('day') }} as period
    from ({{ cutline.readings_by_day(
        ref('int_occupancy__pairs_counted'), ref('int_occupancy__routes_numbered')
    ) }}) as counts
    cross join study
)

select *
from ({{ cutline.occupancy_tallies(
    ref('int_occupancy__monitor_readings'), 'day_counts'
) }}) as tallies
