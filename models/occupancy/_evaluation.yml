version: 2

models:
  - name: occupancy__gates
    description: One row per cohort, with the counts that decide its gate.
    data_tests:
      - cutline.grain:
          name: occupancy__gates_grain
          arguments: {keys: [cohort]}
    columns:
      - &cohort
        name: cohort
        description: >-
          `(all)`, `weekday`, `weekend`, `band=B`, `route=R` or `route=R, band=B`.
      - &cohort_kind
        name: cohort_kind
        description: >-
          `overall`, `day_type`, `band`, `route` or `route_band`.
      - name: first_date
        description: The first or last judged date.
      - name: last_date
        description: The first or last judged date.
      - &n_dates
        name: n_dates
        description: Judged dates.
      - &n_events
        name: n_events
        description: Judged labels.
      - &n_positives
        name: n_positives
        description: Judged labels that are full, or not.
      - name: n_dates_with_full
        description: Judged dates with a full label.
      - name: n_dates_up_to_freeze
        description: Dates with a label up to `frozen_on`, and after it.
      - name: n_dates_after_freeze
        description: Dates with a label up to `frozen_on`, and after it.
      - name: n_negatives
        description: Judged labels that are full, or not.
      - &gate
        name: gate
        description: >-
          How much the cohort's data can show: `provisional`, `descriptive`, `comparable` or
          `final`.
      - name: names_winner
        description: Whether the gate allows a winner.

  - name: occupancy__metrics
    description: One row per model, cohort and metric, on point labels; past a million, on a sample.
    data_tests:
      - cutline.grain:
          name: occupancy__metrics_grain
          arguments: {keys: [model, cohort, metric]}
      - cutline.holds:
          name: occupancy__metrics_in_range
          arguments: &in_range
            expression: >-
              estimate >= 0 and (metric = 'log_loss' or estimate <= 1 + 1e-9) and
              coalesce(ci_lower <= ci_upper, ci_lower is null and ci_upper is null)
            null_if: metric in ('roc_auc', 'average_precision') and n_positives in (0, n_events)
    columns:
      - &model
        name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov`, `live` or, on
          readings, `timetable`.
      - *cohort
      - &metric
        name: metric
        description: >-
          `brier` (the primary one), `log_loss`, `ece`, `roc_auc` or `average_precision`.
      - *cohort_kind
      - &estimate
        name: estimate
        description: The model's metric.
      - &ci_lower
        name: ci_lower
        description: '{{ doc("cutline__estimate_end") }}'
      - &ci_upper
        name: ci_upper
        description: '{{ doc("cutline__estimate_end") }}'
      - *n_events
      - *n_positives
      - *n_dates
      - &n_undefined_replicates
        name: n_undefined_replicates
        description: '{{ doc("cutline__n_undefined_replicates") }}'
      - *gate

  - name: occupancy__comparisons
    description: One row per pair of models, cohort and metric, on point labels.
    data_tests:
      - cutline.grain:
          name: occupancy__comparisons_grain
          arguments: {keys: [model, baseline, cohort, metric]}
      - cutline.holds:
          name: occupancy__comparisons_winner_is_earned
          arguments: &winner_is_earned
            expression: >-
              verdict not in (model, baseline) or (gate in ('comparable', 'final') and
              coalesce(ci_lower > 0 or ci_upper < 0, false))
    columns:
      - *model
      - &baseline
        name: baseline
        description: Any other model.
      - *cohort
      - *metric
      - *cohort_kind
      - &estimate_20
        name: estimate
        description: '{{ doc("cutline__compared") }}'
      - &baseline_estimate
        name: baseline_estimate
        description: '{{ doc("cutline__compared") }}'
      - &difference
        name: difference
        description: '{{ doc("cutline__difference") }}'
      - &ci_lower_23
        name: ci_lower
        description: '{{ doc("cutline__estimate_end") }}'
      - &ci_upper_24
        name: ci_upper
        description: '{{ doc("cutline__estimate_end") }}'
      - *gate
      - &verdict
        name: verdict
        description: >-
          The clearly better model, `undecided`, or `too_little_data` below the gate `comparable`.

  - name: occupancy__calibration
    description: One row per model and reliability bin of point labels.
    data_tests:
      - cutline.grain:
          name: occupancy__calibration_grain
          arguments: {keys: [model, bin]}
      - cutline.fractions:
          name: occupancy__calibration_fractions
          arguments: {columns: [mean_predicted, observed_rate]}
    columns:
      - *model
      - &bin
        name: bin
        description: '{{ doc("cutline__bin") }}'
      - &n_events_27
        name: n_events
        description: Judged labels.
      - &mean_predicted
        name: mean_predicted
        description: The bin's mean forecast, and its share that is full.
      - &observed_rate
        name: observed_rate
        description: The bin's mean forecast, and its share that is full.

  - name: occupancy__reading_metrics
    description: One row per model, lead, cohort and metric, on readings.
    data_tests:
      - cutline.grain:
          name: occupancy__reading_metrics_grain
          arguments: {keys: [model, lead_s, cohort, metric]}
      - cutline.holds:
          name: occupancy__reading_metrics_in_range
          arguments: *in_range
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov`, `live` or, on
          readings, `timetable`.
      - name: lead_s
        description: >-
          How early the forecast is issued. Leads other than `forecast_lead_s` have only `timetable`
          and `live`, in the cohort `(all)`.
      - *cohort
      - *metric
      - *cohort_kind
      - *estimate
      - *ci_lower
      - *ci_upper
      - *n_events
      - *n_positives
      - *n_dates
      - *n_undefined_replicates
      - *gate

  - name: occupancy__reading_comparisons
    description: One row per pair of models, lead and cohort, on the readings' Brier score.
    data_tests:
      - cutline.grain:
          name: occupancy__reading_comparisons_grain
          arguments: {keys: [model, baseline, lead_s, cohort]}
      - cutline.holds:
          name: occupancy__reading_comparisons_winner_is_earned
          arguments: *winner_is_earned
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov`, `live` or, on
          readings, `timetable`.
      - *baseline
      - name: lead_s
        description: >-
          How early the forecast is issued. Leads other than `forecast_lead_s` have only `timetable`
          and `live`, in the cohort `(all)`.
      - *cohort
      - name: metric
        description: >-
          `brier`.
      - *cohort_kind
      - *estimate_20
      - *baseline_estimate
      - *difference
      - *ci_lower_23
      - *ci_upper_24
      - *gate
      - *verdict

  - name: occupancy__reading_calibration
    description: One row per model and reliability bin of readings, at `forecast_lead_s`.
    data_tests:
      - cutline.grain:
          name: occupancy__reading_calibration_grain
          arguments: {keys: [model, bin]}
      - cutline.fractions:
          name: occupancy__reading_calibration_fractions
          arguments: {columns: [mean_predicted, observed_rate]}
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov`, `live` or, on
          readings, `timetable`.
      - *bin
      - *n_events_27
      - *mean_predicted
      - *observed_rate
