version: 2

models:
  - name: occupancy__poll_outcomes
    description: One row for each outcome that a poll had. The counts add up to the polls read.
    data_tests:
      - cutline.grain:
          name: occupancy__poll_outcomes_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: >-
          `kept`, `unknown_state`, `repeated` (a further copy of a reading) or `conflicting` (one of
          several readings of a vehicle at one instant, all dropped).
      - name: n_polls
        description: Polls with this outcome.

  - name: occupancy__pair_outcomes
    description: >-
      One row for each outcome that a pair of consecutive polls of one vehicle had. Only `point` and
      `interval` pairs are evidence.
    data_tests:
      - cutline.grain:
          name: occupancy__pair_outcomes_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: >-
          The first that applies of `new_day`, `new_run`, `no_move`, `impossible`, `too_many_stops`,
          `unknown_stop`, `not_boarding`, `seats_unknown`, `point` and `interval`.
      - name: n_pairs
        description: Pairs with this outcome.

  - name: occupancy__cells
    description: >-
      One row for each route, stop and time band with any evidence. It is fitted on all dates, so it
      is the forecast for the next one.
    data_tests:
      - cutline.grain:
          name: occupancy__cells_grain
          arguments: {keys: [route_id, stop_seq, time_band]}
      - cutline.lax_fractions:
          name: occupancy__cells_fractions
          arguments: {columns: [p_full, p_full_point_only]}
      - cutline.lax_holds:
          name: occupancy__cells_fulls_within_totals
          arguments:
            expression: >-
              point_full <= point_count and interval_full_weight <= interval_weight + 1e-6
    columns:
      - name: route_id
        description: The route.
      - name: stop_seq
        description: The stop's position on the route.
      - name: time_band
        description: A name from `time_bands`, or `other`.
      - name: stop_id
        description: From the stop list, if there is one.
      - name: stop_name
        description: From the stop list, if there is one.
      - name: point_count
        description: Departures seen directly.
      - name: point_full
        description: Those that left with no seat.
      - name: interval_weight
        description: >-
          Evidence from intervals, each of which gives 1/k to each of its k candidate stops.
      - name: interval_full_weight
        description: The part of that from intervals that ended full.
      - name: p_full
        description: Chance that a bus leaves full, by `interval_weighted`.
      - name: p_full_point_only
        description: The same by `point_only`.
