{{ config(materialized='view') }}

with pairs as (
    select
        sum(case when outcome = 'seats_unknown' then n_pairs end) as n_unknown,
        sum(case when outcome = 'unknown_stop' then n_pairs end) as n_off_list,
        count(case when is_reading then 1 end) > 0 as has_readings,
        bool_or(is_reading and ends_full) as is_ever_full
    from {{ ref('int_occupancy__pairs_counted') }}
)

select {{ cutline.note("'zero_may_be_blank'", n_affected='n_unknown') }} from pairs
where n_unknown > 0 and has_readings and not is_ever_full
union all
select {{ cutline.note("'no_seats'", n_affected='n_unknown') }} from pairs
where n_unknown > 0 and not has_readings
union all
select {{ cutline.note("'unknown_stop'", n_affected='n_off_list') }} from pairs
where n_off_list > 0
union all
select
    {{ cutline.note(
        "case when outcome in ('conflicting', 'unknown_state') then outcome else 'left_out' end",
        subject='outcome', n_affected='n_polls'
    ) }}
from {{ ref('occupancy__poll_outcomes') }}
where outcome not in ('kept', 'repeated')
union all
select {{ cutline.note("'responses'", subject='outcome', n_affected='n_responses') }}
from {{ ref('stg_occupancy__responses') }}
where outcome in ('error', 'unreadable') and n_responses > 0
union all
select
    {{ cutline.note(
        "'routes_unlisted'",
        subject='min(case when not has_stop_list then route_id end)',
        n_affected='count(case when not has_stop_list then 1 end)',
        n_total='count(*)'
    ) }}
from {{ ref('int_occupancy__routes_numbered') }}
having bool_or(has_stop_list) and not bool_and(has_stop_list)
