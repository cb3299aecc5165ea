version: 2

models:
  - name: occupancy__transitions
    description: >-
      One row for each route, half day and block of ten stops with any usable pair. It holds the
      two-state chain behind `markov`, fitted on all dates.
    data_tests:
      - cutline.grain:
          name: occupancy__transitions_grain
          arguments: {keys: [route_id, half_day, stop_block]}
      - cutline.lax_fractions:
          name: occupancy__transitions_fractions
          arguments: {columns: [p_available_to_full, p_full_to_available]}
    columns:
      - name: route_id
        description: The route.
      - name: half_day
        description: >-
          `am` or `pm`, by the later poll of a pair.
      - name: stop_block
        description: The later poll's last passed stop divided by 10, rounded down.
      - name: first_stop_seq
        description: The block's first stop.
      - name: last_stop_seq
        description: The block's last stop.
      - name: p_available_to_full
        description: Chance that a bus with seats is full one stop later.
      - name: p_full_to_available
        description: Chance that a full bus has seats one stop later.
      - name: n_pairs
        description: Pairs in the fit.

  - name: occupancy__live_weights
    description: >-
      One row for each route, situation and term of `live`, fitted on all dates. The log-odds of
      leaving full is the sum of weight times term.
    data_tests:
      - cutline.grain:
          name: occupancy__live_weights_grain
          arguments: {keys: [route_id, situation, term]}
    columns:
      - name: route_id
        description: The route.
      - name: situation
        description: >-
          `no_upstream_bus`, `upstream_full` or `upstream_has_seats`, at the time when the forecast
          is issued.
      - name: term
        description: >-
          `intercept`, `near_log_odds`, `stop_log_odds`, `wide_log_odds`, `log_near_seats`,
          `log_upstream_seats`, `projected_seats` or `log_distance`.
      - name: weight
        description: Change in log-odds for one unit of the term.
      - name: n_labels
        description: Point labels that the weights have learned from.

  - name: occupancy__live_history
    description: >-
      One row for each route, day type, stop and five-minute slot. It holds the smoothed history of
      all dates, from which the terms of `live` are made.
    data_tests:
      - cutline.grain:
          name: occupancy__live_history_grain
          arguments: {keys: [route_id, day_type, stop_seq, minute_of_day]}
      - cutline.lax_fractions:
          name: occupancy__live_history_fractions
          arguments: {columns: [near_rate, stop_rate, wide_rate]}
    columns:
      - name: route_id
        description: The route.
      - name: day_type
        description: >-
          `weekday` or `weekend`; holidays count as weekend.
      - name: stop_seq
        description: The stop's position on the route.
      - name: minute_of_day
        description: The slot's first minute after midnight.
      - name: near_rate
        description: Full rate within 2 stops and 10 minutes, on this day type.
      - name: stop_rate
        description: Full rate at this stop within 30 minutes, on this day type.
      - name: wide_rate
        description: Full rate within 4 stops and 30 minutes, on any day.
      - name: near_seats
        description: Mean seats left, in the window of `near_rate`.
      - name: stop_seats
        description: Mean seats left, in the window of `stop_rate`.
