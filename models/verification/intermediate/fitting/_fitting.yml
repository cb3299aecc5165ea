models:
  - name: int_verification__calibration_blocks
    description: 'One row per block of fits: the calibration trials, and those of untaught words.'

  - name: int_verification__calibration_tails
    description: >-
      One row per scale, fit, word slot, kind of trial, account and score. Scores are exact
      round each target or ceiling, and rounded down elsewhere.
      Most fits merge their accounts into NULL.
    data_tests:
      - cutline.grain:
          name: int_verification__calibration_tails_grain
          arguments: {keys: [scale, fit_index, threshold_index, trial_kind, account_index, score]}

  - name: int_verification__given_negatives
    description: One row per negative trial of a counted dev account, and again if its word is main.

  - name: int_verification__given_tails
    description: One row per fit, word slot and score of a user's trials, exact round each target.
    data_tests:
      - cutline.grain:
          name: int_verification__given_tails_grain
          arguments: {keys: [fit_index, threshold_index, score]}

  - name: int_verification__false_trials
    description: >-
      One row per scale, fit, word slot, kind of false trial and score, from either input, with its
      weight.
    data_tests:
      - cutline.grain:
          name: int_verification__false_trials_grain
          arguments: {keys: [scale, fit_index, threshold_index, trial_kind, score]}

  - name: int_verification__thresholds_at_targets
    description: 'One row per policy, fit and word slot: the threshold that meets its target.'

  - name: int_verification__refitted_trials
    description: One row per held-out mimic and word, scored by a fit that was not taught the mimic's.

  - name: int_verification__recall_floors
    description: >-
      One row per scope, fit, word slot and range of percentages: the highest threshold on
      top3_contrast that accepts that much of the calibration positives.
    data_tests:
      - cutline.grain:
          name: int_verification__recall_floors_grain
          arguments: {keys: [scope, fit_index, threshold_index, first_percent]}

  - name: int_verification__recall_ceilings
    description: One row per policy that must give up positives to keep untaught words out.

  - name: int_verification__thresholds_fitted
    description: >-
      One row per policy, fit and word slot: its threshold, raised to any ceiling on recall.
    data_tests:
      - cutline.grain:
          name: int_verification__thresholds_fitted_grain
          arguments: {keys: [policy_number, fit_index, threshold_index]}
