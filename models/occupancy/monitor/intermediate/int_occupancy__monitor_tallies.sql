{% set expected = ref('frozen_occupancy__expected') %}

with study as (
    select coalesce(max(weekend_traffic), 1) as weekend_traffic
    from {{ expected }}
),

later_readings as (
    select * from {{ ref('int_occupancy__monitor_readings') }}
    where not {{ cutline.is_study_day('day', expected) }}
),

day_counts as (
    select
        *,
        {{ cutline.monitor_period('day') }} as period
    from ({{ cutline.readings_by_day(
        ref('int_occupancy__pairs_counted'), ref('int_occupancy__routes_numbered')
    ) }}) as counts
    cross join study
    where not {{ cutline.is_study_day('counts.day', expected) }}
)

select * from ({{ cutline.occupancy_tallies('later_readings', 'day_counts') }}) as tallies
