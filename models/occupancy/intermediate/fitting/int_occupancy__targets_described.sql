with polls as (
    select
        judged.route_id,
        judged.route_number,
        judged.vehicle_number,
        judged.stop_number,
        judged.starts_run,
        {{ cutline.microseconds('judged.observed_at') }} as at_us,
        {{ cutline.microseconds('judged.observed_utc') }} as utc_us,
        coalesce(dates.date_number, 0) as date_number,
        coalesce(judged.step, 0) as step,
        coalesce(judged.seats, -1) as seats,
        coalesce(judged.is_long_gap, false) as is_long_gap,
        coalesce(judged.outcome = 'point', false) as is_label,
        {{ cutline.is_reading('judged.outcome', 'judged.ends_full') }} as is_reading,
        coalesce(stops.is_boarding, false) as is_boarding
    from ({{ cutline.with_outcomes(
        ref('int_occupancy__polls_paired'),
        ref('int_occupancy__routes_numbered'),
        ref('int_occupancy__spans_listed')
    ) }}) as judged
    left join {{ ref('int_occupancy__dates_numbered') }} as dates
        on judged.service_date = dates.service_date
    left join {{ ref('int_occupancy__stops_numbered') }} as stops
        on judged.route_number = stops.route_number and judged.stop_number = stops.stop_number
),

blocks as (
    select
        {{ cutline.share_out() }} route_number,
        {{ cutline.pack([
            'vehicle_number', 'at_us', 'date_number', 'stop_number', 'step', 'is_long_gap',
            'is_label', 'utc_us', 'seats', 'starts_run', 'is_reading', 'is_boarding'
        ]) }} as polls
    from polls
    -- By the number alone, DuckDB would run every later step on one thread.
    group by route_id, route_number
    having bool_or(is_reading)
),

ends as (
    select
        route_number,
        min(stop_number) as first_stop,
        max(stop_number) as last_stop
    from {{ ref('int_occupancy__stops_numbered') }}
    group by route_number
),

network as (
    select
        {{ cutline.pack(['date_number', 'is_weekend', 'network_rate', 'network_seats']) }} as dates,
        {{ cutline.ratio(cutline.sample_size(), 'max(n_readings)') }} as sampled_share
    from {{ ref('int_occupancy__network_counted') }}
),

leads as (
    select
        listed.lead_s,
        {{ cutline.setting('forecast_lead_s') }} as forecast_lead_s,
        {{ cutline.setting('point_gap_s') }} as point_gap_s,
        network.sampled_share,
        cast({{ cutline.setting('seed') }} as bigint) as seed,
        cast({{ cutline.setting('service_day_minute') }} as int) as first_minute
    from ({{ cutline.setting_rows('judged_leads_s', 'lead_s') }}) as listed
    cross join network
),

choices as (
    select
        {{ cutline.pack([
            'lead_s', 'forecast_lead_s', 'point_gap_s', 'sampled_share', 'seed', 'first_minute'
        ]) }} as chosen
    from leads
),

described as (
    select
        blocks.route_number,
        {{ cutline.unpack(
            'cutline_describe_targets(polls, dates, first_stop, last_stop, chosen)'
        ) }} as target
    from blocks
    inner join ends on blocks.route_number = ends.route_number
    cross join network
    cross join choices
)

select
    described.route_number,
    target.*
from described
