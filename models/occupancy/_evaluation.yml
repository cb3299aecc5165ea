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
      - name: cohort
        description: >-
          `(all)`, `weekday`, `weekend`, `band=B`, `route=R` or `route=R, band=B`.
      - name: cohort_kind
        description: >-
          `overall`, `day_type`, `band`, `route` or `route_band`.
      - name: first_date
        description: The first judged date.
      - name: last_date
        description: The last judged date.
      - name: n_dates
        description: Judged dates.
      - name: n_events
        description: Judged point labels.
      - name: n_positives
        description: Those that are full.
      - name: n_dates_with_full
        description: Judged dates with a full label.
      - name: n_dates_up_to_freeze
        description: Dates with a label up to `frozen_on`; 0 without that setting.
      - name: n_dates_after_freeze
        description: Dates with a label after it.
      - name: n_negatives
        description: Judged labels that are not full.
      - name: gate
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
      - cutline.lax_holds:
          name: occupancy__metrics_in_range
          arguments:
            expression: >-
              estimate >= 0 and (metric = 'log_loss' or estimate <= 1 + 1e-9) and ci_lower <=
              ci_upper
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov` or `live`.
      - name: cohort
        description: >-
          `(all)`, `weekday`, `weekend`, `band=B`, `route=R` or `route=R, band=B`.
      - name: metric
        description: >-
          `brier` (the primary one), `log_loss`, `ece`, `roc_auc` or `average_precision`.
      - name: cohort_kind
        description: >-
          `overall`, `day_type`, `band`, `route` or `route_band`.
      - name: estimate
        description: The metric. ROC AUC and average precision are NULL with one class.
      - name: ci_lower
        description: Lower limit, from a bootstrap of dates; NULL where all replicates agree.
      - name: ci_upper
        description: Upper limit.
      - name: n_events
        description: Judged point labels.
      - name: n_positives
        description: Those that are full.
      - name: n_dates
        description: Judged dates.
      - name: n_undefined_replicates
        description: Replicates left out because the metric was undefined in them.
      - name: gate
        description: >-
          How much the cohort's data can show: `provisional`, `descriptive`, `comparable` or
          `final`.

  - name: occupancy__comparisons
    description: >-
      One row for each model, baseline, cohort and metric, on the same labels and the same draws of
      dates.
    data_tests:
      - cutline.grain:
          name: occupancy__comparisons_grain
          arguments: {keys: [model, baseline, cohort, metric]}
      - cutline.lax_holds:
          name: occupancy__comparisons_winner_is_earned
          arguments:
            expression: >-
              verdict not in (model, baseline) or (gate in ('comparable', 'final') and
              coalesce(ci_lower > 0 or ci_upper < 0, false))
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov` or `live`.
      - name: baseline
        description: >-
          `base_rate` or `point_only`.
      - name: cohort
        description: >-
          `(all)`, `weekday`, `weekend`, `band=B`, `route=R` or `route=R, band=B`.
      - name: metric
        description: >-
          `brier` (the primary one), `log_loss`, `ece`, `roc_auc` or `average_precision`.
      - name: cohort_kind
        description: >-
          `overall`, `day_type`, `band`, `route` or `route_band`.
      - name: estimate
        description: The model's metric.
      - name: baseline_estimate
        description: The baseline's metric.
      - name: difference
        description: The model's less the baseline's.
      - name: ci_lower
        description: Lower limit of the difference.
      - name: ci_upper
        description: Upper limit of the difference.
      - name: gate
        description: >-
          How much the cohort's data can show: `provisional`, `descriptive`, `comparable` or
          `final`.
      - name: verdict
        description: >-
          The better one's name; `undecided` where the interval does not exclude 0;
          `too_little_data` below the gate `comparable`.

  - name: occupancy__calibration
    description: One row for each model and reliability bin that holds a judged label.
    data_tests:
      - cutline.grain:
          name: occupancy__calibration_grain
          arguments: {keys: [model, bin]}
      - cutline.lax_fractions:
          name: occupancy__calibration_fractions
          arguments: {columns: [mean_predicted, observed_rate]}
    columns:
      - name: model
        description: >-
          `base_rate`, `point_only`, `interval_weighted`, `markov_raw`, `markov` or `live`.
      - name: bin
        description: Equal-width bin of the forecast, from 1.
      - name: n_events
        description: Labels in the bin.
      - name: mean_predicted
        description: Their mean forecast.
      - name: observed_rate
        description: The share of them that is full.
