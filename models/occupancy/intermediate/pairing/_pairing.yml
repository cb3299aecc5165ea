version: 2

models:
  - name: int_occupancy__journeys_numbered
    description: One row for each route, vehicle, trip and offset of the clock, with their numbers.
    data_tests:
      - cutline.grain:
          name: int_occupancy__journeys_numbered_grain
          arguments: {keys: [journey_number]}

  - name: int_occupancy__vehicles_numbered
    description: One row for each vehicle of a route, with the numbers that stand for both.
    data_tests:
      - cutline.grain:
          name: int_occupancy__vehicles_numbered_grain
          arguments: {keys: [route_id, vehicle_id]}

  - name: int_occupancy__routes_numbered
    description: One row for each route that has usable polls.
    data_tests:
      - cutline.grain:
          name: int_occupancy__routes_numbered_grain
          arguments: {keys: [route_number]}

  - name: int_occupancy__stops_seen
    description: >-
      One row for each stop that a poll or the list names, with how many real stops end there.
    data_tests:
      - cutline.grain:
          name: int_occupancy__stops_seen_grain
          arguments: {keys: [route_number, stop_seq]}

  - name: int_occupancy__stops_numbered
    description: One row for each real stop of a route, with the `stop_number` that steps count.
    data_tests:
      - cutline.grain:
          name: int_occupancy__stops_numbered_grain
          arguments: {keys: [route_number, stop_number]}

  - name: int_occupancy__spans_listed
    description: One row for each listed stop and step whose passed stops are all on the list.
    data_tests:
      - cutline.grain:
          name: int_occupancy__spans_listed_grain
          arguments: {keys: [route_number, stop_number, step]}

  - name: int_occupancy__polls_packed
    description: >-
      One row for about three days of each journey, with its usable polls as an integer each.
      `occupancy_polls_reconcile` adds them up.

  - name: int_occupancy__routes_packed
    description: One row for each route, with its polls and all else that pairing them takes.

  - name: int_occupancy__polls_counted
    description: >-
      One row for each kind of poll, date, band and half day, with their number. Dropped polls stand
      under 1970-01-01. `occupancy_polls_reconcile` adds the numbers up.

  - name: int_occupancy__kinds_judged
    description: >-
      One row for each kind of poll on a route, with the outcome of its pair. A vehicle's first poll
      and a dropped one have none.
    data_tests:
      - cutline.grain:
          name: int_occupancy__kinds_judged_grain
          arguments: {keys: [route_number, kind]}

  - name: int_occupancy__pairs_counted
    description: The rows of `int_occupancy__polls_counted`, with their outcomes.

  - name: int_occupancy__evidence_counted
    description: The rows of `int_occupancy__pairs_counted` that are point or interval pairs.

  - name: int_occupancy__outcomes_counted
    description: One row for each route, outcome and kind of loss, with its polls.
    data_tests:
      - cutline.grain:
          name: int_occupancy__outcomes_counted_grain
          arguments: {keys: [route_id, poll_outcome, pair_outcome, loss, is_reading]}

  - name: int_occupancy__spans_spread
    description: One row for each last stop, step and candidate stop in the evidence.
    data_tests:
      - cutline.grain:
          name: int_occupancy__spans_spread_grain
          arguments: {keys: [route_number, last_stop_number, step, stop_number]}

  - name: int_occupancy__pairs_spread
    description: >-
      One row for each kind of evidence and candidate stop, with the weight 1/k.
      `occupancy_cells_reconcile` adds the weights up.

  - name: int_occupancy__dates_numbered
    description: One row for each service date with a reading, and one for the date after the last.
    data_tests:
      - cutline.grain:
          name: int_occupancy__dates_numbered_grain
          arguments: {keys: [service_date]}
