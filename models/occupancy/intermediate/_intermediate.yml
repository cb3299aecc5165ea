version: 2

models:
  - name: int_occupancy__vehicles_numbered
    description: One row for each vehicle of a route, with the numbers that stand for both.

  - name: int_occupancy__routes_numbered
    description: One row for each route that has polls.

  - name: int_occupancy__stops_numbered
    description: One row for each listed stop of a route that has polls.

  - name: int_occupancy__instants_repeated
    description: One row for each vehicle and instant with several polls.

  - name: int_occupancy__spans_listed
    description: One row for each listed stop and step whose passed stops are all on the list.

  - name: int_occupancy__polls_paired
    description: One row for each kept poll, with the facts that decide its pair's outcome.

  - name: int_occupancy__pairs_counted
    description: >-
      One row for each kind of pair on a date, with their number. A vehicle's first poll has no
      outcome.

  - name: int_occupancy__evidence_counted
    description: One row for each kind of point or interval pair on a date.

  - name: int_occupancy__spans_spread
    description: One row for each last stop, step and candidate stop in the evidence.

  - name: int_occupancy__pairs_spread
    description: One row for each kind of evidence and candidate stop, with the weight 1/k.

  - name: int_occupancy__dates_numbered
    description: One row for each date with evidence, and one for the date after the last.

  - name: int_occupancy__cells_forecast
    description: >-
      One row for each cell and date, with earlier dates' totals and the cell models' forecasts.

  - name: int_occupancy__moves_sighted
    description: >-
      One row for each poll with known seats that ends a believable move. Point labels carry the
      upstream bus as known at issue time; without one, its distance is 0 and its seats are -1.

  - name: int_occupancy__half_hours_counted
    description: One row for each route, stop, half hour and date, with earlier dates' labels.

  - name: int_occupancy__transitions_counted
    description: One row for each kind of transition pair and date, with earlier dates' counts.

  - name: int_occupancy__transitions_pooled
    description: One row for each date, with the chain fitted on all routes' earlier pairs.

  - name: int_occupancy__transitions_fitted
    description: One row for each transition group and date, with its chain from earlier pairs.

  - name: int_occupancy__history_smoothed
    description: >-
      One row for each point label, and for each place on the date after the data, with earlier
      dates' means there.

  - name: int_occupancy__labels_described
    description: One row for each point label after the first date, with the terms of `live`.

  - name: int_occupancy__live_fitted
    description: One row for each route, situation and date, with the weights from earlier dates.

  - name: int_occupancy__labels_forecast
    description: >-
      One row for each point label after the first date, with every forecast but `markov`.

  - name: int_occupancy__calibrators_fitted
    description: One row for each linear piece of each date's isotonic calibrator.

  - name: int_occupancy__labels_calibrated
    description: One row for each point label after the first date, with all six forecasts.

  - name: int_occupancy__forecasts_counted
    description: >-
      One row for each set of judged labels that a model cannot tell apart, with their number.

  - name: int_occupancy__cohorts_listed
    description: One row for each route, band and date, and each cohort that it belongs to.

  - name: int_occupancy__network_resampled
    description: One row for each model, metric and cohort that spans routes, with its replicates.

  - name: int_occupancy__routes_resampled
    description: One row for each model, metric and cohort within a route, with its replicates.

  - name: int_occupancy__metrics_resampled
    description: One row for each model, cohort and metric, with its bootstrap replicates.

  - name: int_occupancy__pairs_sliced
    description: One row for each kind of pair and failure slice that holds it.
