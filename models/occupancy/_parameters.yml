version: 2

models:
  - name: occupancy__transitions
    description: >-
      One row per route, half day and block of ten stops: the chain behind `markov`, fitted on all
      dates.
    data_tests:
      - cutline.grain:
          name: occupancy__transitions_grain
          arguments: {keys: [route_id, half_day, stop_block]}
      - cutline.fractions:
          name: occupancy__transitions_fractions
          arguments: {columns: [p_available_to_full, p_full_to_available]}
    columns:
      - name: route_id
        description: The route.
      - name: half_day
        description: >-
          `am` or `pm`.
      - name: stop_block
        description: The block's number from 0, and its first and last stops.
      - name: first_stop_seq
        description: The block's number from 0, and its first and last stops.
      - name: last_stop_seq
        description: The block's number from 0, and its first and last stops.
      - name: p_available_to_full
        description: The chance of that change within one stop.
      - name: p_full_to_available
        description: The chance of that change within one stop.
      - name: n_pairs
        description: Pairs in the fit.

  - name: occupancy__half_hours
    description: >-
      One row per route, stop and half hour with a point label: the cell risk behind `markov`,
      fitted on all dates.
    data_tests:
      - cutline.grain:
          name: occupancy__half_hours_grain
          arguments: {keys: [route_id, stop_seq, minute_of_day]}
      - cutline.holds:
          name: occupancy__half_hours_are_shrunk
          arguments:
            expression: >-
              abs(cell_risk * (n_labels + 4) - n_full - 4 * route_rate) < 1e-6 and cell_risk between
              0 and 1
    columns:
      - name: route_id
        description: The route.
      - name: stop_seq
        description: The stop's number on the route.
      - name: minute_of_day
        description: The half hour's first minute.
      - name: n_labels
        description: Point labels in the fit, and those that are full.
      - name: n_full
        description: Point labels in the fit, and those that are full.
      - name: route_rate
        description: The route's rate, which serves a half hour with no row.
      - name: cell_risk
        description: The labels' full rate, shrunk to the route's.

  - name: occupancy__isotonic_steps
    description: >-
      One row per straight piece of the curve that turns `markov_raw` into `markov`. With no rows,
      the two are equal.
    data_tests:
      - cutline.grain:
          name: occupancy__isotonic_steps_grain
          arguments: {keys: [lower_score]}
      - cutline.holds:
          name: occupancy__isotonic_steps_rise
          arguments:
            expression: >-
              lower_score < upper_score and lower_value between 0 and upper_value and upper_value <=
              1
    columns:
      - name: lower_score
        description: The piece's start (included) and end (excluded).
      - name: upper_score
        description: The piece's start (included) and end (excluded).
      - name: lower_value
        description: >-
          `markov` at each.
      - name: upper_value
        description: >-
          `markov` at each.
      - name: n_labels
        description: Point labels in the fit, and those that are full.
      - name: n_full
        description: Point labels in the fit, and those that are full.

  - name: occupancy__live_weights
    description: >-
      One row for each route, situation and term of `live`, fitted on all dates. The log-odds of
      leaving full is the sum of weight times term, kept within the two bounds.
    data_tests:
      - cutline.grain:
          name: occupancy__live_weights_grain
          arguments: {keys: [route_id, situation, term]}
      - cutline.holds:
          name: occupancy__live_weights_are_finite
          arguments:
            expression: >-
              abs(weight) < 1e6 and (formula is null) = (term in ('least_log_odds', 'most_log_odds'))
    columns:
      - name: route_id
        description: The route.
      - name: situation
        description: >-
          `no_upstream_bus`, which gives the timetable; or `upstream_full` or `upstream_has_seats`,
          ending in `_from_1`, `_from_3`, `_from_6` or `_from_12` for the stops away. With no
          ending, a rougher fit of the first eight terms at any distance, which the others start
          from.
      - name: term
        description: >-
          `intercept`, `near_log_odds`, `stop_log_odds`, `wide_log_odds`, `log_near_seats`,
          `log_upstream_seats`, `projected_seats`, `log_distance`, `scaled_seats`, `spare_seats`,
          `crowding` or `crowding_by_near`; or a bound, `least_log_odds` or `most_log_odds`.
      - name: weight
        description: Change in log-odds for one unit of the term, or the bound.
      - name: n_labels
        description: >-
          Readings that the weights have learned from: the route's own or, with too few, the
          network's.
      - name: formula
        description: >-
          The term, from `occupancy__live_history` at the stop, `bus_seats`, `bus_distance`, and
          that table's `stop_seats` and `day_seats` at the bus's stop, with `bus_` before them.
          NULL for a bound.

  - name: cutline__live_forecast
    description: >-
      A table function, in DuckDB. One row, with the chance that the bus leaves the stop full:
      `from live_forecast('R1', 10, 'weekday', 490, bus_stop := 8, seats_left := 3)`.
    columns:
      - name: p_full
        description: NULL with no history of the place, or a bus that is not approaching it.

  - name: occupancy__live_history
    description: >-
      One row for each row of `occupancy__timetable`. It holds the smoothed history of all dates,
      from which the terms of `live` are made.
    data_tests:
      - cutline.grain:
          name: occupancy__live_history_grain
          arguments: {keys: [route_id, day_type, stop_seq, minute_of_day]}
      - cutline.fractions:
          name: occupancy__live_history_fractions
          arguments: {columns: [near_rate, stop_rate, wide_rate]}
      - cutline.holds:
          name: occupancy__live_history_seats
          arguments:
            expression: >-
              least(near_seats, stop_seats, day_seats, most_seats) >= 0 and stop_seats + day_seats +
              most_seats is not null
    columns:
      - name: route_id
        description: The route.
      - name: day_type
        description: >-
          `weekday` or `weekend`, by the service day; holidays count as weekend.
      - name: stop_seq
        description: The stop's number on the route.
      - name: minute_of_day
        description: The first minute of a five-minute slot, after midnight on the local clock.
      - name: stop_number
        description: The stop's number when the route's stops are counted by one.
      - name: near_rate
        description: Full rate at the nearby stops and slots that look alike, on this day type.
      - name: stop_rate
        description: Full rate at this stop alone in those slots.
      - name: wide_rate
        description: >-
          The stop's full rate over the whole day, moved by the network's peak at this time.
      - name: near_seats
        description: Mean seats left, in the window of `near_rate`.
      - name: stop_seats
        description: Mean seats left, in the window of `stop_rate`.
      - name: day_seats
        description: Mean seats left at the stop, over the whole day.
      - name: most_seats
        description: The most seats read on the route.
