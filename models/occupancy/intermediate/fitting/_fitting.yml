version: 2

models:
  - name: int_occupancy__cells_forecast
    description: >-
      One row for each cell and date, with earlier dates' totals and the cell models' forecasts.
    data_tests:
      - cutline.grain:
          name: int_occupancy__cells_forecast_grain
          arguments: {keys: [route_number, band_number, stop_number, service_date]}

  - name: int_occupancy__network_counted
    description: >-
      One row for each date, with the full rate and mean seats of earlier dates' readings.
    data_tests:
      - cutline.grain:
          name: int_occupancy__network_counted_grain
          arguments: {keys: [date_number]}

  - name: int_occupancy__targets_described
    description: >-
      One row for each target, with its bus and earlier dates' means there. A target is a sampled
      point label, a sampled reading at one lead, or a stop and slot of the date after the data.
      `occupancy_every_model_scores_every_label` and the timetable's grain test that.

  - name: int_occupancy__peaks_smoothed
    description: >-
      One row for each date, day type and slot, with how much fuller the network was then on earlier
      dates.
    data_tests:
      - cutline.grain:
          name: int_occupancy__peaks_smoothed_grain
          arguments: {keys: [date_number, is_weekend, slot]}

  - name: int_occupancy__live_fitted
    description: One row for each route, situation and date, with the weights from earlier dates.
    data_tests:
      - cutline.grain:
          name: int_occupancy__live_fitted_grain
          arguments: {keys: [route_number, situation, date_number]}

  - name: int_occupancy__transitions_counted
    description: One row for each kind of transition pair and date, with earlier dates' counts.
    data_tests:
      - cutline.grain:
          name: int_occupancy__transitions_counted_grain
          arguments: {keys: [route_number, is_pm, stop_block, step, starts_full, service_date]}

  - name: int_occupancy__transitions_pooled
    description: One row for each date, with the chain fitted on all routes' earlier pairs.
    data_tests:
      - cutline.grain:
          name: int_occupancy__transitions_pooled_grain
          arguments: {keys: [service_date]}

  - name: int_occupancy__transitions_fitted
    description: One row for each transition group and date, with its chain from earlier pairs.
    data_tests:
      - cutline.grain:
          name: int_occupancy__transitions_fitted_grain
          arguments: {keys: [route_number, is_pm, stop_block, service_date]}

  - name: int_occupancy__calibrators_fitted
    description: One row for each linear piece of each date's isotonic calibrator.
    data_tests:
      - cutline.grain:
          name: int_occupancy__calibrators_fitted_grain
          arguments: {keys: [date_number, lower_score]}
