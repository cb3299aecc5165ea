models:
  - name: int_verification__held_out_blocks
    description: >-
      One row per block of fits: the counted held-out trials, and new clips' scores.

  - name: int_verification__clip_trials_binned
    description: >-
      One row per scale, fit, clip group, word and score, rounded down to a threshold unless the
      guarantee reads it.
    data_tests:
      - cutline.grain:
          name: int_verification__clip_trials_binned_grain
          arguments: {keys: [scale, fit_index, group_index, word, score]}

  - name: int_verification__trials_binned
    description: >-
      One row per group of a user's trials and score, with scores beyond every threshold merged.
    data_tests:
      - cutline.grain:
          name: int_verification__trials_binned_grain
          arguments: {keys: [group_index, score]}

  - name: int_verification__held_out_trials
    description: >-
      One row per row of the two above and fit that holds it out. Repeat 0 is the test split.

  - name: int_verification__first_repeat
    description: One row per group of the trials that a guarantee reads.

  - name: int_verification__far_spread
    description: >-
      One row per policy: the spread of the counted accounts' held-out FARs.
    data_tests:
      - cutline.grain:
          name: int_verification__far_spread_grain
          arguments: {keys: [scale, scope, target_far]}

  - name: int_verification__other_word_errors
    description: >-
      One row per policy: the standard error, between accounts, of its held-out rate on other words.
    data_tests:
      - cutline.grain:
          name: int_verification__other_word_errors_grain
          arguments: {keys: [scale, scope, target_far]}

  - name: int_verification__untaught_trials
    description: One row per group of held-out trials of a word that the scale was not taught.

  - name: int_verification__untaught_rates
    description: 'One row per policy: the accepted share of untaught words, and any ceiling on recall.'

  - name: int_verification__thresholds_chosen
    description: One row per fit and word slot of the chosen policy.

  - name: int_verification__chosen_rates
    description: One row per split, word, trial kind and account under the chosen policy.
    data_tests:
      - cutline.grain:
          name: int_verification__chosen_rates_grain
          arguments: {keys: [split, word, trial_kind, account_id]}
