-- Without a static GTFS, one id may cover several patterns. The stop that most trips have under a
-- number is taken as that number's, and what disagrees is left out, so that stops are never mixed.
with seen as (
    select distinct
        given_pattern,
        trip_key,
        stop_sequence,
        stop_id
    from {{ ref('stg_occupancy__sightings') }}
    where
        left_out is null and stop_sequence is not null and stop_id is not null
        and not exists (select 1 from {{ cutline.input('gtfs_trips') }})
),

counted as (
    select
        *,
        count(*) over (partition by given_pattern, stop_sequence, stop_id) as n_trips
    from seen
),

compared as (
    select
        *,
        stop_id != first_value(stop_id) over (
            partition by given_pattern, stop_sequence order by n_trips desc, stop_id asc
        ) as is_other_stop
    from counted
),

judged as (
    select
        *,
        avg(case when is_other_stop then 1 else 0 end) over (partition by given_pattern, trip_key)
            as other_share
    from compared
)

select
    given_pattern,
    trip_key,
    stop_sequence,
    stop_id
from judged
-- A trip that differs at a stop or two, such as its bay at the terminus, keeps the rest.
where is_other_stop or other_share > 0.2
