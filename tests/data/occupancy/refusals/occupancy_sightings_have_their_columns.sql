-- Any one cell may be blank, but not all of a column that every row needs.
with counts as (
    select
        is_visit,
        count(observed_at) as n_times,
        count(route_id) as n_routes,
        count(seats) as n_seats
    from {{ ref('stg_occupancy__sightings_placed') }}
    group by is_visit
),

problems as (
    select
        case
            when is_visit and n_times = 0 then 'stop_visits: departed_at is blank in every row.'
            when is_visit and n_routes = 0
                then concat(
                    'stop_visits: no row has a route. Add the column route_id, or put ',
                    'trips_performed beside it, with service_date in both.'
                )
            when is_visit and n_seats = 0
                then concat(
                    'stop_visits: no row gives the seats left. Add seats, or load with capacity, ',
                    'the number of seats. TIDES has that as capacity_seated in vehicles.'
                )
            when n_times = 0
                then 'polls: no row has a time. Name its column observed_at or vehicle_timestamp.'
            when n_routes = 0
                then 'polls: no vehicle has a route_id, or a trip_id that the static GTFS knows.'
        end as message
    from counts
)

select message from problems
where message is not null
order by message
