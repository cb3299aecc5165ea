-- A trip that fits no pattern is counted as lost on its route's busiest one. Under an id of its
-- own, a few added trips would look like a whole route whose polls are all lost.
with patterns as (
    select distinct
        numbering,
        pattern_id
    from {{ cutline.input('gtfs_stops') }}
),

ranked as (
    select
        sightings.given_pattern,
        patterns.pattern_id,
        row_number() over (
            partition by sightings.given_pattern order by count(*) desc, patterns.pattern_id asc
        ) as busy_rank
    from {{ ref('stg_occupancy__sightings') }} as sightings
    inner join {{ cutline.input('gtfs_trips') }} as trips
        on sightings.scheduled_trip_id = trips.trip_id
    inner join patterns on trips.numbering = patterns.numbering
    where sightings.route_id is not null
    group by sightings.given_pattern, patterns.pattern_id
)

select
    given_pattern,
    pattern_id as busiest_pattern_id
from ranked
where busy_rank = 1
