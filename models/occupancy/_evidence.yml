version: 2

models:
  - name: occupancy__poll_outcomes
    description: One row per outcome of a poll. The counts add up to the polls read.
    data_tests:
      - cutline.grain:
          name: occupancy__poll_outcomes_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: >-
          `kept`, or why it was left out.
      - name: n_polls
        description: Polls with this outcome.

  - name: occupancy__pair_outcomes
    description: One row per outcome of a pair of one vehicle's consecutive polls.
    data_tests:
      - cutline.grain:
          name: occupancy__pair_outcomes_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: The outcome, as the method lists them.
      - name: n_pairs
        description: Pairs with this outcome.

  - name: occupancy__cells
    description: One row per route, stop and time band with any evidence, fitted on all dates.
    data_tests:
      - cutline.grain:
          name: occupancy__cells_grain
          arguments: {keys: [route_id, stop_seq, time_band]}
      - cutline.fractions:
          name: occupancy__cells_fractions
          arguments: {columns: [p_full, p_full_point_only]}
      - cutline.holds:
          name: occupancy__cells_fulls_within_totals
          arguments:
            expression: >-
              point_full <= point_count and interval_full_weight <= interval_weight + 1e-6
    columns:
      - name: route_id
        description: The route.
      - name: stop_seq
        description: The stop's number on the route.
      - name: time_band
        description: A name from `time_bands`, or `other`.
      - name: stop_id
        description: From the stop list, if there is one.
      - name: stop_name
        description: From the stop list, if there is one.
      - name: point_count
        description: Departures seen directly, and those that were full.
      - name: point_full
        description: Departures seen directly, and those that were full.
      - name: interval_weight
        description: The evidence from intervals, and from those that ended full.
      - name: interval_full_weight
        description: The evidence from intervals, and from those that ended full.
      - name: p_full
        description: The chance of leaving full, by `interval_weighted` and by `point_only`.
      - name: p_full_point_only
        description: The chance of leaving full, by `interval_weighted` and by `point_only`.

  - name: occupancy__route_outcomes
    description: One row per route, outcome of a poll, and outcome of the pair that it ends.
    data_tests:
      - cutline.grain:
          name: occupancy__route_outcomes_grain
          arguments: {keys: [route_id, poll_outcome, pair_outcome]}
    columns:
      - name: route_id
        description: The route, or `(unknown)`.
      - name: poll_outcome
        description: As in `occupancy__poll_outcomes` and `occupancy__pair_outcomes`.
      - name: pair_outcome
        description: As in `occupancy__poll_outcomes` and `occupancy__pair_outcomes`.
      - name: n_polls
        description: Polls with this outcome.

  - name: occupancy__routes
    description: >-
      One row per route: how much of its polls could be used.
    data_tests:
      - cutline.grain:
          name: occupancy__routes_grain
          arguments: {keys: [route_id]}
      - cutline.holds:
          name: occupancy__routes_shares
          arguments:
            expression: >-
              abs(lost_share * (n_lost + n_readings) - n_lost) < 1e-3 and n_lost + n_readings <=
              n_polls and coalesce(hidden_vehicle_share, 0) between 0 and 1 and is_lost is not null
            null_if: >-
              n_lost + n_readings = 0
    columns:
      - name: route_id
        description: The route, or `(unknown)`.
      - name: n_polls
        description: Its polls, its readings, and the readings lost to a fault of the input.
      - name: n_readings
        description: Its polls, its readings, and the readings lost to a fault of the input.
      - name: n_lost
        description: Its polls, its readings, and the readings lost to a fault of the input.
      - name: main_loss
        description: >-
          The commonest fault: `step_back`, `silence` or an outcome.
      - name: hidden_vehicle_share
        description: >-
          The share of successive point labels between which another bus surely passed unseen.
      - name: lost_share
        description: >-
          `n_lost` over itself and `n_readings`.
      - name: is_lost
        description: Whether so much is lost that the area cannot hold.

  - name: occupancy__timetable
    description: >-
      One row for each route, stop, day type and slot within half an hour of a reading on the route.
      A day type with no reading on the route has none. It is fitted on all dates, and is the best
      forecast without a bus in sight.
    data_tests:
      - cutline.grain:
          name: occupancy__timetable_grain
          arguments: {keys: [route_id, stop_seq, day_type, minute_of_day]}
      - cutline.fractions:
          name: occupancy__timetable_fractions
          arguments: {columns: [p_full]}
    columns:
      - name: route_id
        description: The route.
      - name: stop_seq
        description: The stop's number on the route.
      - name: day_type
        description: >-
          `weekday` or `weekend`, by the service day; holidays count as weekend.
      - name: minute_of_day
        description: The first minute of a five-minute slot, after midnight on the local clock.
      - name: stop_name
        description: From the stop list, if there is one.
      - name: p_full
        description: Chance that a bus leaves full.
      - name: n_readings
        description: >-
          Readings at this very stop, day type and slot. With 0, the chance comes from its
          neighbours.
