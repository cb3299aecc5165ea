models:
  - name: int_classifier__calibration_totals
    description: One row per model, split, calibrator and bin, with its sums.
    data_tests:
      - cutline.grain:
          name: int_classifier__calibration_totals_grain
          arguments:
            keys: [model, split, calibrator, bin]

  - name: int_classifier__chosen_rates
    description: One row per run, segment and rate, with its limits.
    data_tests:
      - cutline.grain:
          name: int_classifier__chosen_rates_grain
          arguments:
            keys: [run_id, segment, rate]

  - name: int_classifier__contender_units
    description: One row per run, contender and account or event.
    data_tests:
      - cutline.grain:
          name: int_classifier__contender_units_grain
          arguments:
            keys: [run_id, contender, unit]
  - {name: int_classifier__events_handled, description: One row per group of events that the chosen policy
      handles alike.}

  - name: int_classifier__policy_differences
    description: One row per policy, rival, split and metric.
    data_tests:
      - cutline.grain:
          name: int_classifier__policy_differences_grain
          arguments:
            keys: [model, baseline, split, metric]

  - name: int_classifier__rules
    description: One row per model and segment with thresholds of its own.
    data_tests:
      - cutline.grain:
          name: int_classifier__rules_grain
          arguments:
            keys: [model, segment]

  - name: int_classifier__run_days
    description: One row per run, fold and day.
    data_tests:
      - cutline.grain:
          name: int_classifier__run_days_grain
          arguments:
            keys: [run_id, fold, day_key]
  - {name: int_classifier__run_spread, description: 'One row per run and rate, with its variances from
      days and campaigns.'}
  - {name: int_classifier__compared_runs, description: One row per run whose outcomes are all known.}
  - {name: int_classifier__paired_sums, description: 'One row per run, rival and metric, with sums over
      accounts.'}
  - {name: int_classifier__day_differences, description: 'The same, with the margin over days.'}
  - {name: int_classifier__run_events, description: One row per run and event.}

  - name: int_classifier__run_loads
    description: One row per run, with its load.
    data_tests:
      - cutline.grain:
          name: int_classifier__run_loads_grain
          arguments:
            keys: [model, split]

  - name: int_classifier__run_queue
    description: One row per run and day.
    data_tests:
      - cutline.grain:
          name: int_classifier__run_queue_grain
          arguments:
            keys: [run_id, day_key]

  - name: int_classifier__run_totals
    description: One row per run and segment, with each action.
    data_tests:
      - cutline.grain:
          name: int_classifier__run_totals_grain
          arguments:
            keys: [run_id, segment]

  - name: int_classifier__runs
    description: One row per run and fold.
    data_tests:
      - cutline.grain:
          name: int_classifier__runs_grain
          arguments:
            keys: [run_id, fold]
  - {name: int_classifier__segment_outcomes, description: 'One row per such group in its segment, and
      again in the total.'}

  - name: int_classifier__spills
    description: One row per run, day and tie that overflow passes or blocks.
    data_tests:
      - cutline.grain:
          name: int_classifier__spills_grain
          arguments:
            keys: [run_id, day_key, review_key]
