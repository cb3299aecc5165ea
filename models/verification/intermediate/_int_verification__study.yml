version: 2

models:
  - name: int_verification__clip_groups
    description: >-
      One row per account, split, kind and word: clips, or a user's trials, that are counted
      together.

  - name: int_verification__words
    description: One row per evaluated word. Words that are not main share `threshold_index` -1.

  - name: int_verification__accounts
    description: One row per account, with its split and stratum.

  - name: int_verification__design
    description: >-
      One row: the sizes that decide what can be fitted.

  - name: int_verification__policies
    description: One row per scale, scope and target that is compared.

  - name: int_verification__set_orders
    description: >-
      One row per set seed, account, word and candidate reference, in the order a set takes them.

  - name: int_verification__fit_blocks
    description: One row per block of fits, with the folds and accounts that a UDF needs.

  - name: int_verification__study_block
    description: >-
      One row: the clips, pair scores and set orders, packed for a UDF.

  - name: int_verification__calibration_blocks
    description: >-
      One row per block of fits: the binned calibration scores, and the accounts used.

  - name: int_verification__calibration_bins
    description: >-
      One row per scale, fit, word slot, rounded score and account size. Scores near a target's
      crossing are not rounded.

  - name: int_verification__thresholds_fitted
    description: >-
      One row per policy, fit and word slot: its threshold.

  - name: int_verification__held_out_blocks
    description: >-
      One row per block of fits: the binned held-out scores, new clips' scores and the accounts used.

  - name: int_verification__account_usage
    description: >-
      One row per pass, fit and account that the kernel put in a pool, cohort or threshold.

  - name: int_verification__clip_trials_binned
    description: >-
      One row per scale, fit, clip group, word and score, rounded down to a threshold unless the
      guarantee reads it.

  - name: int_verification__trials_binned
    description: >-
      One row per group of a user's trials and score, with scores beyond every threshold merged.

  - name: int_verification__held_out_trials
    description: >-
      One row per scale, fit and bin of held-out trials, from either input. Repeat 0 is the test
      split.

  - name: int_verification__accepts_by_word
    description: >-
      One row per policy, repeat, word and trial kind: held-out trials and accepts.

  - name: int_verification__far_spread
    description: >-
      One row per policy: the spread of the counted accounts' held-out FARs.

  - name: int_verification__thresholds_chosen
    description: One row per fit and word slot of the chosen policy.

  - name: int_verification__chosen_rates
    description: One row per split, word, trial kind and account under the chosen policy.

  - name: int_verification__data_notes
    description: One row per caveat about missing data.

  - name: int_verification__policy_notes
    description: One row per caveat about the choice.

  - name: int_verification__evidence_notes
    description: One row per caveat about the test split or the guarantee.
