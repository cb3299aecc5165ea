version: 2

models:
  - name: stg_occupancy__polls
    description: >-
      One row for each poll or stop visit as read, whatever its source. `named_stop_seq` is the stop
      that the source names, and `stop_seq` is one less while the bus has not left it. `left_out`
      says why a row cannot be used.
    data_tests:
      - cutline.holds:
          name: stg_occupancy__polls_usable_rows_are_whole
          arguments:
            expression: >-
              left_out is not null or (route_id is not null and vehicle_id is not null
              and observed_utc is not null and stop_seq is not null)

  - name: stg_occupancy__stops
    description: One row for each stop of a route, from `stops` or else from the static GTFS.
    data_tests:
      - cutline.grain:
          name: stg_occupancy__stops_grain
          arguments: {keys: [route_id, stop_seq]}

  - name: stg_occupancy__responses
    description: >-
      One row for each outcome that a raw response had: `read`, `empty`, `error` or `unreadable`.

  - name: stg_occupancy__positions
    description: One row for each vehicle in a GTFS-Realtime poll, as a sighting.

  - name: stg_occupancy__visits
    description: One row for each stop visit, as a sighting at the moment of departure.

  - name: stg_occupancy__sightings
    description: Positions and visits together. Their stop numbers are those of one trip.

  - name: stg_occupancy__trips_matched
    description: One row for each trip that the static GTFS lacks and that fits one of its patterns.

  - name: stg_occupancy__busiest_patterns
    description: One row for each route and direction as the feed names them, with its main pattern.

  - name: stg_occupancy__strays
    description: One row for each stop of a trip that is off its route's usual pattern.

  - name: stg_occupancy__sightings_placed
    description: >-
      One row for each sighting. `route_id` is now one direction and pattern, on which a stop's
      number means one place.
