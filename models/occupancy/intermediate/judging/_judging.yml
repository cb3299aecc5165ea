version: 2

models:
  - name: int_occupancy__forecasts_counted
    description: >-
      One row for each set of judged targets that a model cannot tell apart, with their number.

  - name: int_occupancy__errors_summed
    description: >-
      One row for each kind of judged target that the failure slices tell apart, with its squared
      errors.
    data_tests:
      - cutline.grain:
          name: int_occupancy__errors_summed_grain
          arguments:
            keys: [is_label, route_number, stop_number, step, is_long_gap, is_cell_seen, follows_hidden_bus]

  - name: int_occupancy__cohorts_listed
    description: >-
      One row for each kind of target, route, band and date, and each cohort that it belongs to.
    data_tests:
      - cutline.grain:
          name: int_occupancy__cohorts_listed_grain
          arguments: {keys: [is_label, route_number, band_number, date_number, cohort_kind]}

  - name: int_occupancy__cohorts_gated
    description: One row for each kind of target and judged cohort, with its gate.
    data_tests:
      - cutline.grain:
          name: int_occupancy__cohorts_gated_grain
          arguments: {keys: [is_label, cohort]}

  - name: int_occupancy__network_resampled
    description: >-
      One row for each model, lead, metric and cohort that spans routes, with its replicates.
    data_tests:
      - cutline.grain:
          name: int_occupancy__network_resampled_grain
          arguments: {keys: [group_id, metric]}

  - name: int_occupancy__routes_resampled
    description: One row for each model, metric and cohort within a route, with its replicates.
    data_tests:
      - cutline.grain:
          name: int_occupancy__routes_resampled_grain
          arguments: {keys: [group_id, metric]}

  - name: int_occupancy__metrics_resampled
    description: The rows of both.
    data_tests:
      - cutline.grain:
          name: int_occupancy__metrics_resampled_grain
          arguments: {keys: [is_label, lead_s, model, cohort, metric]}

  - name: int_occupancy__pairs_sliced
    description: One row for each kind of pair and failure slice that holds it.
    data_tests:
      - cutline.grain:
          name: int_occupancy__pairs_sliced_grain
          arguments: {keys: [slice, route_number, stop_number, step, is_long_gap, outcome]}

  - name: int_occupancy__models_ranked
    description: One row for each model that is judged on readings, with whether to use it.
    data_tests:
      - cutline.grain:
          name: int_occupancy__models_ranked_grain
          arguments: {keys: [model]}

  - name: int_occupancy__blanks_compared
    description: One row for each route, with how often seats go missing after a bus was full.
    data_tests:
      - cutline.grain:
          name: int_occupancy__blanks_compared_grain
          arguments: {keys: [route_id]}

  - name: int_occupancy__routes_flagged
    description: One row for each trouble that some route has, with the worst of those routes.
    data_tests:
      - cutline.grain:
          name: int_occupancy__routes_flagged_grain
          arguments: {keys: [topic]}

  - name: int_occupancy__input_notes
    description: One row for each note on the input, before it is worded.
    data_tests:
      - cutline.grain:
          name: int_occupancy__input_notes_grain
          arguments: {keys: [topic, subject]}
