with spans as (
    select distinct
        route_number,
        stop_number as last_stop_number,
        step,
        n_candidates
    from {{ ref('int_occupancy__evidence_counted') }}
),

passed as (
    select
        *,
        {{ cutline.unpack(cutline.integers_below('step')) }} as stops_back
    from spans
)

select
    passed.route_number,
    passed.last_stop_number,
    passed.step,
    cast(passed.last_stop_number - passed.stops_back as int) as stop_number,
    {{ cutline.ratio('1', 'passed.n_candidates') }} as weight
from passed
left join {{ ref('int_occupancy__stops_numbered') }} as stops
    on
        passed.route_number = stops.route_number
        and passed.last_stop_number - passed.stops_back = stops.stop_number
where coalesce(stops.is_boarding, true)
