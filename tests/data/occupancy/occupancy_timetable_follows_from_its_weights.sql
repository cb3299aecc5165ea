-- The timetable has no holes along a route, and the two published tables give it back. One slot in
-- six is enough to show that.
with timetable as (
    select * from {{ ref('occupancy__timetable') }}
    where minute_of_day % 30 = 0
),

weights as (
    select
        {% for term in cutline.live_terms()[:5] + cutline.live_terms()[-2:] -%}
            max(case when term = '{{ term }}' then weight end) as {{ term }},
        {% endfor -%}
        route_id
    from {{ ref('occupancy__live_weights') }}
    where situation = 'no_upstream_bus'
    group by route_id
),

expected as (
    select
        history.*,
        1 / (1 + exp(least(-least_log_odds, greatest(
            -most_log_odds,
            -intercept
            {% for window in ['near', 'stop', 'wide'] -%}
                - {{ window }}_log_odds * {{ cutline.logit(window ~ '_rate') }}
            {% endfor -%}
            - log_near_seats * ln(1 + near_seats)
        )))) as p_full
    from {{ ref('occupancy__live_history') }} as history
    inner join weights on history.route_id = weights.route_id
    where history.minute_of_day % 30 = 0
),

slots as (
    select
        route_id,
        count(*) as n_rows
    from timetable
    group by route_id, day_type, minute_of_day
),

stops as (
    select
        route_id,
        count(*) as n_stops
    from {{ ref('int_occupancy__stops_numbered') }}
    group by route_id
)

select route_id
from ({{ cutline.differing(
    'expected', 'timetable', ['route_id', 'stop_seq', 'day_type', 'minute_of_day'], ['p_full']
) }}) as differences
union all
select route_id from slots
inner join stops using (route_id)
where slots.n_rows != stops.n_stops
