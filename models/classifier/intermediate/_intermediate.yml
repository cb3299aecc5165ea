models:
  - name: int_classifier__rows_counted
    description: One row per model, split, segment and action, with counts of its input rows.

  - name: int_classifier__strata
    description: >
      One row per model, evaluated split, segment and action, with the treatment of its blank
      labels.

  - name: int_classifier__shared_events
    description: One row per model and event that has no account and lies in several segments.

  - name: int_classifier__events
    description: >
      One row per input row of positive weight outside split `new`. `weight` is for metrics.
      `arrivals` is the traffic that the row stands for in a queue, and `traffic_weight` the
      traffic that its label stands for. `is_unknown` marks an unlabelled row that no labelled row
      stands for.

  - name: int_classifier__accounts
    description: One row per model, split and account, with its labelled totals.

  - name: int_classifier__prevalence_gaps
    description: One row per model and pair of splits whose prevalence is known.

  - name: int_classifier__checks
    description: One row per audit check, with its counts.

  - name: int_classifier__policy_splits
    description: >
      One row per model and split on which policies are chosen or tested, with its days.

  - name: int_classifier__policy_events
    description: >
      One row per event of those splits, with its weight under positives, negatives or unknowns.

  - name: int_classifier__candidates
    description: One row per candidate pair of thresholds.

  - name: int_classifier__levels
    description: One row per split and range of scores between neighbouring cuts.

  - name: int_classifier__level_totals
    description: One row per split, level and day, and one per split, level and cluster.

  - name: int_classifier__flagged
    description: >
      One row per split and cut, with totals at or above it and the lower limit of their
      precision.

  - name: int_classifier__daily_flagged
    description: One row per split, day with events and cut, with totals at or above it.

  - name: int_classifier__capacity_edges
    description: >
      One row per split, day and cut, with totals down to where reviewers stop. Empty when
      overflow is carried.

  - name: int_classifier__candidates_judged
    description: One row per candidate, with its outcomes and the limits that it keeps.

  - name: int_classifier__choices
    description: One row per model with a chosen policy, and split on which it is measured.

  - name: int_classifier__choices_tested
    description: One row per model with a chosen policy and a test split, with its outcomes there.

  - name: int_classifier__spills
    description: >
      One row per split, day and score that the chosen policy's overflow passes or blocks.

  - name: int_classifier__events_handled
    description: One row per group of events that the chosen policy handles alike.

  - name: int_classifier__segment_outcomes
    description: One row per such group in its segment, and again in the total.

  - name: int_classifier__chosen_rates
    description: One row per split, segment and rate of the chosen policy, with its interval.

  - name: int_classifier__calibrator_fits
    description: One row per model and calibrator, and for `isotonic` one per knot.

  - name: int_classifier__isotonic_pieces
    description: One row per model and straight piece of its isotonic fit.

  - name: int_classifier__calibrator_choices
    description: One row per model and fitted calibrator, with its cross-validated log loss.

  - name: int_classifier__calibration_totals
    description: One row per model, split, calibrator and bin, with its sums.

  - name: int_classifier__policy_notes
    description: One row per model and note on the choice of policy.

  - name: int_classifier__day_notes
    description: One row per model, split and note on how days are counted.

  - name: int_classifier__input_notes
    description: One row per model and note on its labels and scores.

  - name: int_classifier__groups_resampled
    description: One row per group and metric, with its estimate and bootstrap replicates.

  - name: int_classifier__splits_aligned
    description: One row per split with several models, saying whether they share their draws.

  - name: int_classifier__differences
    description: One row per split, ordered pair of models and metric, with its paired interval.
