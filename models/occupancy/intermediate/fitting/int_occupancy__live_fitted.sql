with readings as (
    select
        *,
        lead_s = {{ cutline.setting('forecast_lead_s') }} as teaches_timetable
    from {{ ref('int_occupancy__targets_termed') }}
    -- The first date has no history, so it cannot teach the weights.
    where not is_label and not is_tomorrow and date_number > 1
),

sightings as (
    select count(*) as n_sightings from {{ ref('int_occupancy__targets_described') }}
    where not is_label and bus_distance > 0
),

block as (
    select
        {{ cutline.pack(
            ['route_number', 'date_number', 'situation', 'teaches_timetable', 'is_full']
            + cutline.live_terms()
        ) }} as lessons
    from readings
    cross join sightings
    where teaches_timetable or (situation > 0 and draw * n_sightings < {{ cutline.sample_size() }})
),

routes as (
    select max(route_number) as n_routes from {{ ref('int_occupancy__routes_numbered') }}
),

-- With one date there is no lesson, and the starting weights stand.
fitted as (
    select
        {{ cutline.unpack(
            'cutline_fit_live(block.lessons, routes.n_routes, '
            ~ cutline.live_situations() | length ~ ', dates.date_number)'
        ) }} as weights
    from block
    cross join routes
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
    where dates.is_tomorrow
)

select weights.* from fitted
