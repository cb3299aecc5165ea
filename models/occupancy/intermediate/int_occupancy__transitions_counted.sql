{% set kind = ['route_id', 'half_day', 'stop_block', 'step', 'starts_full'] %}

with by_date as (
    select
        route_id,
        {{ cutline.half_day('observed_at') }} as half_day,
        {{ cutline.stop_block('stop_seq') }} as stop_block,
        step,
        previous_seats = 0 as starts_full,
        cast(observed_at as date) as service_date,
        count(*) as n_pairs,
        count(case when seats = 0 then 1 end) as n_full
    from {{ ref('int_occupancy__polls_paired') }}
    where
        outcome in ('point', 'interval')
        and gap_s <= {{ cutline.setting_sql('point_gap_s') }}
        and previous_seats is not null
    group by all
),

-- A fit needs every kind of pair seen so far, also those that did not occur on its own date.
on_every_date as (
    select * from by_date
    union all
    select kinds.*, dates.service_date, 0 as n_pairs, 0 as n_full
    from (select distinct {{ kind | join(', ') }} from by_date) as kinds
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
)

{{ cutline.earlier_totals('on_every_date', kind, ['n_pairs', 'n_full']) }}
