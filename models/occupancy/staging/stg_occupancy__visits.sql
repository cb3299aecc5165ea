{{ config(materialized='view') }}

with capacities as (
    select
        vehicle_id,
        min(capacity_seated) as capacity_seated
    from {{ cutline.input('vehicles') }}
    group by vehicle_id
),

-- TIDES's trip_stop_sequence counts the stops that were made, so a skipped stop shifts it.
numbering as (
    select count(scheduled_stop_sequence) > 0 as is_scheduled
    from {{ cutline.input('stop_visits') }}
),

visits as (
    select
        visits.trip_id,
        visits.stop_id,
        visits.departed_at,
        visits.departed_at_utc,
        visits.seats,
        trips.trip_type,
        coalesce(visits.route_id, trips.route_id) as route_id,
        coalesce(visits.direction_id, trips.direction_id) as direction_id,
        coalesce(visits.pattern_id, trips.pattern_id) as pattern_id,
        coalesce(trips.trip_id_scheduled, visits.trip_id) as scheduled_trip_id,
        concat_ws(' ', visits.trip_id, visits.service_date, visits.vehicle_id) as trip_key,
        case
            when numbering.is_scheduled then visits.scheduled_stop_sequence else visits.stop_seq
        end as stop_sequence,
        coalesce(visits.capacity, capacities.capacity_seated) as capacity,
        -- TIDES lets a counter's error take the load of a nearly empty bus below 0.
        coalesce(visits.load, visits.departure_load * cast(visits.departure_load > 0 as int))
            as n_riders,
        -- Times rounded to the minute tie. A microsecond each keeps the stops in their order.
        dense_rank() over (
            partition by visits.trip_id, visits.departed_at_utc order by visits.stop_seq
        ) - 1 as n_before
    from {{ cutline.input('stop_visits') }} as visits
    cross join numbering
    left join {{ cutline.input('trips_performed') }} as trips
        on visits.trip_id = trips.trip_id_performed and visits.service_date = trips.service_date
    left join capacities on coalesce(visits.vehicle_id, trips.vehicle_id) = capacities.vehicle_id
)

select
    route_id,
    {{ cutline.pattern_suffix('direction_id', 'pattern_id') }} as pattern_suffix,
    trip_id,
    scheduled_trip_id,
    trip_key,
    -- One trip's last stop and the next one's first can share an instant, so a trip is the vehicle.
    trip_key as vehicle_id,
    {{ cutline.time_at(cutline.microseconds('departed_at') ~ ' + n_before') }} as observed_at,
    {{ cutline.time_at(cutline.microseconds('departed_at_utc') ~ ' + n_before') }} as observed_utc,
    stop_sequence,
    stop_id,
    -- A capacity of 0 is how fleet lists say that they do not know it.
    case
        when seats is not null then seats
        when capacity > 0 and n_riders is not null then greatest(capacity - n_riders, 0)
    end as seats,
    true as is_visit,
    case when replace(lower(trip_type), '_', ' ') != 'in service' then 'out_of_service' end
        as left_out
from visits
