with dates as (
    select * from {{ ref('int_occupancy__dates_numbered') }}
),

-- Each reading counts at the stop where it was taken, so nothing is spread over unseen stops.
readings as (
    select
        polls.route_id,
        dates.date_number,
        dates.is_weekend,
        polls.stop_seq,
        {{ cutline.live_slot(cutline.minute_of_day('polls.observed_at')) }} as slot,
        polls.seats,
        polls.outcome = 'point' as is_wanted
    from {{ ref('int_occupancy__polls_paired') }} as polls
    inner join dates on cast(polls.observed_at as date) = dates.service_date
    where polls.outcome in ('point', 'interval', 'not_boarding') and polls.seats is not null
),

places as (
    select distinct route_id, stop_seq, slot from readings
),

day_types as (
    {{ cutline.values_of([false, true], 'is_weekend', 'boolean') }}
),

questions as (
    select
        route_id,
        date_number,
        is_weekend,
        stop_seq - upstream_distance as stop_seq,
        {{ cutline.live_slot('minute_of_day') }} as slot
    from {{ ref('int_occupancy__labels_sighted') }}
    where upstream_distance is not null
    union all
    select route_id, dates.date_number, day_types.is_weekend, stops.stop_seq, slots.slot
    from (select distinct route_id, stop_seq from places) as stops
    inner join (select distinct route_id, slot from places) as slots using (route_id)
    cross join day_types
    cross join dates
    where dates.is_tomorrow
),

visits as (
    select * from readings
    union all
    select *, -1 as seats, true as is_wanted from questions
),

blocks as (
    select
        route_id,
        {{ cutline.pack(['date_number', 'is_weekend', 'stop_seq', 'slot', 'seats', 'is_wanted']) }}
            as visits
    from visits
    group by route_id
),

smoothed as (
    select route_id, {{ cutline.unpack('cutline_smooth_history(route_id, visits)') }} as place
    from blocks
)

select route_id, place.* from smoothed
