models:
  - name: int_classifier__calibrator_choices
    description: One row per model and fitted calibrator, with its cross-validated log loss.
    data_tests:
      - cutline.grain:
          name: int_classifier__calibrator_choices_grain
          arguments:
            keys: [model, calibrator]

  - name: int_classifier__calibrator_fits
    description: One row per model and calibrator, and for `isotonic` one per knot.
    data_tests:
      - cutline.grain:
          name: int_classifier__calibrator_fits_grain
          arguments:
            keys: [model, calibrator, knot]
  - {name: int_classifier__candidate_outcomes, description: 'One row per candidate, with its errors and
      cost.'}
  - {name: int_classifier__candidates, description: 'One row per sample, pair of cuts and capacity tried.'}

  - name: int_classifier__candidates_judged
    description: One row per candidate, with the limits that it keeps.
    data_tests:
      - cutline.grain:
          name: int_classifier__candidates_judged_grain
          arguments:
            keys: [sample_id, review_cut, block_cut, capacity_factor]
  - {name: int_classifier__cells, description: 'One row per split, fold, level and day, and one per level,
      cluster and class.'}

  - name: int_classifier__choices
    description: One row per sample with a policy.
    data_tests:
      - cutline.grain:
          name: int_classifier__choices_grain
          arguments:
            keys: [sample_id]

  - name: int_classifier__cuts
    description: One row per sample, action and cut tried.
    data_tests:
      - cutline.grain:
          name: int_classifier__cuts_grain
          arguments:
            keys: [sample_id, action, cut]

  - name: int_classifier__days
    description: One row per such split and day with events.
    data_tests:
      - cutline.grain:
          name: int_classifier__days_grain
          arguments:
            keys: [split_id, day_key]
  - {name: int_classifier__dealt_events, description: 'One row per event of a backtest that is not forward,
      with its fold.'}

  - name: int_classifier__flagged
    description: One row per sample, action, rate and cut, with totals at or above it.
    data_tests:
      - cutline.grain:
          name: int_classifier__flagged_grain
          arguments:
            keys: [sample_id, action, rate, cut]
  - {name: int_classifier__campaigns, description: 'One row per sample with a positive, with the variance
      that campaigns may add to recall.'}
  - {name: int_classifier__flagged_days, description: 'One row per sample, action, rate and cut, with the
      rate''s variance over days.'}
  - {name: int_classifier__isotonic_pieces, description: One row per model and straight piece of its isotonic
      fit.}

  - name: int_classifier__levels
    description: One row per split and range of scores that the search tells apart.
    data_tests:
      - cutline.grain:
          name: int_classifier__levels_grain
          arguments:
            keys: [split_id, cut]

  - name: int_classifier__more_data
    description: One row per model that only lacks evidence, with how much.
    data_tests:
      - cutline.grain:
          name: int_classifier__more_data_grain
          arguments:
            keys: [model]
  - {name: int_classifier__policy_events, description: 'One row per event of those splits, with its weight
      under positives, negatives or unknowns.'}

  - name: int_classifier__policy_splits
    description: One row per model and split on which policies are chosen or applied.
    data_tests:
      - cutline.grain:
          name: int_classifier__policy_splits_grain
          arguments:
            keys: [model, split]
  - {name: int_classifier__queues, description: 'One row per candidate, with what it sends to review.'}
  - {name: int_classifier__ranked_cells, description: One row per sample and cell that it is chosen on.}

  - name: int_classifier__risks
    description: One row per sample, segment and level, where amounts or segments rank.
    data_tests:
      - cutline.grain:
          name: int_classifier__risks_grain
          arguments:
            keys: [sample_id, segment, cut]

  - name: int_classifier__samples
    description: 'One row per choice to make: the final one, and one for each fold of the backtest.'
    data_tests:
      - cutline.grain:
          name: int_classifier__samples_grain
          arguments:
            keys: [sample_id]
