version: 2

models:
  - name: occupancy__gates
    description: >-
      One row for each cohort with a judged label, with the counts that decide its gate.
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
        description: The first judged date.
      - name: last_date
        description: The last judged date.
      - &n_dates
        name: n_dates
        description: Judged dates.
      - &n_events
        name: n_events
        description: Judged labels.
      - &n_positives
        name: n_positives
        description: Those that are full.
      - name: n_dates_with_full
        description: Judged dates with a full label.
      - name: n_dates_up_to_freeze
        description: Dates with a label up to `frozen_on`; 0 without that setting.
      - name: n_dates_after_freeze
        description: Dates with a label after it.
      - name: n_negatives
        description: Judged labels that are not full.
      - &gate
        name: gate
        description: >-
          How much the cohort's data can show: `provisional`, `descriptive`, `comparable` or
          `final`.
      - name: names_winner
        description: Whether the gate lets a comparison name a winner.

  - name: occupancy__metrics
    description: >-
      One row for each model, cohort and metric, over point labels forecast from earlier dates
      alone.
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
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov` or `live`.
      - *cohort
      - &metric
        name: metric
        description: >-
          `brier` (the primary one), `log_loss`, `ece`, `roc_auc` or `average_precision`.
      - *cohort_kind
      - &estimate
        name: estimate
        description: The metric. ROC AUC and average precision are NULL with one class.
      - &ci_lower
        name: ci_lower
        description: Lower limit, from a bootstrap of dates; NULL where all replicates agree.
      - &ci_upper
        name: ci_upper
        description: Upper limit.
      - *n_events
      - *n_positives
      - *n_dates
      - &n_undefined_replicates
        name: n_undefined_replicates
        description: Replicates left out because the metric was undefined in them.
      - *gate

  - name: occupancy__comparisons
    description: >-
      One row for each model, baseline, cohort and metric, on the same labels and the same draws of
      dates.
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
        description: The model's metric.
      - &baseline_estimate
        name: baseline_estimate
        description: The baseline's metric.
      - &difference
        name: difference
        description: The model's less the baseline's.
      - &ci_lower_23
        name: ci_lower
        description: Lower limit of the difference.
      - &ci_upper_24
        name: ci_upper
        description: Upper limit of the difference.
      - *gate
      - &verdict
        name: verdict
        description: >-
          The better one's name; `undecided` where neither is clearly better;
          `too_little_data` below the gate `comparable`.

  - name: occupancy__calibration
    description: One row for each model and reliability bin that holds a judged label.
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
        description: Equal-width bin of the forecast, from 1.
      - &n_events_27
        name: n_events
        description: Labels in the bin.
      - &mean_predicted
        name: mean_predicted
        description: Their mean forecast.
      - &observed_rate
        name: observed_rate
        description: The share of them that is full.

  - name: occupancy__reading_metrics
    description: >-
      One row for each model, lead, cohort and metric, over all readings at boarding stops, each
      forecast from earlier dates alone. Past 250,000 readings, a seeded sample of that size is
      judged.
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
          `timetable`, or a model of `occupancy__metrics`. Here `base_rate` is the rate of earlier
          readings.
      - name: lead_s
        description: >-
          How early the forecast is issued. At other leads than `forecast_lead_s`, only `timetable`
          and `live` are judged, in the cohort `(all)`.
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
    description: >-
      One row for each model, baseline, lead and cohort of `occupancy__reading_metrics`, on the
      Brier score. A winner must stand out among all pairs of models (Bonferroni).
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
          `timetable`, or a model of `occupancy__metrics`. Here `base_rate` is the rate of earlier
          readings.
      - *baseline
      - name: lead_s
        description: >-
          How early the forecast is issued. At other leads than `forecast_lead_s`, only `timetable`
          and `live` are judged, in the cohort `(all)`.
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
    description: >-
      One row for each model and reliability bin that holds a judged reading, at `forecast_lead_s`.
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
          `timetable`, or a model of `occupancy__metrics`. Here `base_rate` is the rate of earlier
          readings.
      - *bin
      - *n_events_27
      - *mean_predicted
      - *observed_rate
