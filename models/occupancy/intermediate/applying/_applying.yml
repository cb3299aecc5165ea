version: 2

models:
  - name: int_occupancy__targets_termed
    description: Each target, with the terms of `live`.

  - name: int_occupancy__day_types_read
    description: One row for each route and day type that has a reading.
    data_tests:
      - cutline.grain:
          name: int_occupancy__day_types_read_grain
          arguments: {keys: [route_number, is_weekend]}

  - name: int_occupancy__targets_weighed
    description: Each target after the first date, with the log-odds of the timetable and of `live`.

  - name: int_occupancy__targets_forecast
    description: >-
      Each label and reading among those at `forecast_lead_s`, with every forecast but `markov`.

  - name: int_occupancy__targets_calibrated
    description: The same rows, with `markov`.

  - name: int_occupancy__labels_calibrated
    description: The point labels among them, under their routes, vehicles and times.
