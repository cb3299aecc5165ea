with kinds as (
    select
        route_number,
        kind,
        stop_number,
        outcome = 'point' as is_label
    from {{ ref('int_occupancy__kinds_judged') }}
    where is_reading
),

readings as (
    select
        route_number,
        {{ cutline.pack(['kind', 'is_label', 'is_boarding']) }} as kinds_read
    from kinds
    inner join {{ ref('int_occupancy__stops_numbered') }} using (route_number, stop_number)
    group by route_number
),

days as (
    select
        *,
        {{ cutline.days_between("'1970-01-01'", 'service_date') }} as day
    from {{ ref('int_occupancy__network_counted') }}
),

network as (
    select
        {{ cutline.pack(
            ['date_number', 'day', 'is_weekend', 'network_rate', 'network_seats']
        ) }} as dates,
        {{ cutline.ratio(cutline.sample_size(), 'max(n_readings)') }} as sampled_share
    from days
),

labels as (
    select coalesce({{ cutline.ratio(cutline.label_sample_size(), 'sum(n_pairs)') }}, 1) as share
    from {{ ref('int_occupancy__evidence_counted') }}
    where is_point
),

leads as (
    select
        listed.lead_s,
        {{ cutline.setting('forecast_lead_s') }} as forecast_lead_s,
        {{ cutline.setting('point_gap_s') }} as point_gap_s,
        network.sampled_share,
        labels.share as label_share,
        cast({{ cutline.setting('seed') }} as bigint) as seed,
        cast({{ cutline.setting('service_day_minute') }} as int) as first_minute
    from ({{ cutline.setting_rows('judged_leads_s', 'lead_s') }}) as listed
    cross join network
    cross join labels
),

choices as (
    select
        {{ cutline.pack([
            'lead_s', 'forecast_lead_s', 'point_gap_s', 'sampled_share', 'label_share', 'seed',
            'first_minute'
        ]) }} as chosen
    from leads
),

described as (
    select
        blocks.route_number,
        {{ cutline.unpack(
            'cutline_describe_targets(pieces, stops, rules, kinds_read, dates, chosen)'
        ) }} as target
    from {{ ref('int_occupancy__routes_packed') }} as blocks
    inner join readings on blocks.route_number = readings.route_number
    cross join network
    cross join choices
)

select
    described.route_number,
    target.*
from described
