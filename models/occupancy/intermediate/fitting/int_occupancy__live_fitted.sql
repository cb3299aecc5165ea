{% set n_lessons = 150000 %}
{# No history rules out a crowd or a faulty counter, so nothing is surer than about 1 in 8,000. #}
{% set most_log_odds = '9e0' %}
{% set share_taken = 'greatest(0, 1 - ' ~ cutline.ratio('bus_seats', 'most_seats') ~ ')' %}

-- A bus that is far from full at a quiet place teaches little. Where there are too many readings
-- to fit, few of those are drawn, and each stands for the others.
{% set readings %}
    select
        *,
        lead_s = {{ cutline.setting('forecast_lead_s') }} as teaches_timetable,
        case
            when is_full then 1
            else least(1, 0.02e0 + 2 * near_rate + power({{ share_taken }}, 4))
        end as interest
    from {{ ref('int_occupancy__targets_termed') }}
    -- The first date has no history, so it cannot teach the weights.
    where
        not is_label and not is_tomorrow and date_number > 1
        and (lead_s = {{ cutline.setting('forecast_lead_s') }} or bus_seats is not null)
{% endset %}

with totals as (
    select
        count(*) as n_readings,
        -- Rounded, so that the order of summing does not change the draw.
        ceil(sum(interest) / 1000) * 1000 as total_interest
    from ({{ readings }}) as readings
),

drawn as (
    select
        readings.*,
        case
            when totals.n_readings <= {{ n_lessons }} then 1
            else greatest(1, totals.total_interest / {{ n_lessons }} / readings.interest)
        end as stands_for
    from ({{ readings }}) as readings
    cross join totals
),

block as (
    select
        {{ cutline.pack(
            ['route_number', 'date_number', 'situation', 'teaches_timetable', 'is_full', 'stands_for']
            + cutline.live_formulas() | list
        ) }} as lessons
    from drawn
    where draw * stands_for < 1
),

routes as (
    select max(route_number) as n_routes from {{ ref('int_occupancy__routes_numbered') }}
),

network as (
    select {{ cutline.pack(['date_number', 'network_rate']) }} as dates
    from {{ ref('int_occupancy__network_counted') }}
    having count(*) > 0
),

-- With one date there is no lesson, and the starting weights stand.
fitted as (
    select
        {{ cutline.unpack(
            'cutline_fit_live(block.lessons, network.dates, routes.n_routes, '
            ~ cutline.live_situations() | length ~ ')'
        ) }} as weights
    from block
    cross join routes
    cross join network
)

select
    weights.*,
    greatest(-{{ most_log_odds }}, {{ cutline.logit('weights.least_full') }}) as least_log_odds,
    least({{ most_log_odds }}, -{{ cutline.logit('weights.least_seated') }}) as most_log_odds
from fitted
