{% set kind = ['route_number', 'is_pm', 'stop_block', 'step', 'starts_full'] %}

with by_date as (
    select
        route_number,
        is_pm,
        {{ cutline.stop_block('stop_number') }} as stop_block,
        step,
        starts_full,
        service_date,
        n_pairs,
        n_full
    from {{ ref('int_occupancy__evidence_counted') }}
    where not is_long_gap and starts_full is not null
),

-- A fit needs every kind of pair seen so far, also those that did not occur on its own date.
on_every_date as (
    select * from by_date
    union all
    select
        kinds.*,
        dates.service_date,
        0 as n_pairs,
        0 as n_full
    from (select distinct {{ kind | join(', ') }} from by_date) as kinds
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
)

{{ cutline.earlier_totals('on_every_date', kind, ['n_pairs', 'n_full']) }}
