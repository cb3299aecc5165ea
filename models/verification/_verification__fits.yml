models:
  - name: verification__folds
    description: >-
      One row per repeat and dev account: the fold that holds it out.
    data_tests:
      - cutline.grain:
          name: verification__folds_grain
          arguments: {keys: [repeat, account_id]}
    columns:
      - name: repeat
        description: '{{ doc("verification__fit") }}'
      - name: account_id
        description: '{{ doc("verification__account_id") }}'
      - name: fold
        description: '{{ doc("verification__fit") }}'

  - name: verification__thresholds
    description: One row per scale, scope, target, fit and word. `(all)` is the common threshold.
    data_tests:
      - cutline.grain:
          name: verification__thresholds_grain
          arguments: {keys: [scale, scope, target_far, repeat, fold, word]}
      - cutline.holds:
          name: verification__thresholds_meets_target
          arguments:
            expression: >-
              threshold is not null
              and (fitted_kind = 'positive' or calibration_far between -1e-9 and target_far + 2e-9)
    columns:
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: repeat
        description: '{{ doc("verification__fit") }}'
      - name: fold
        description: '{{ doc("verification__fit") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: threshold
        description: '{{ doc("verification__threshold") }}'
      - name: fitted_on
        description: The word, and the kind, of the trials that set it.
      - name: calibration_far
        description: The calibration accounts' FAR on those trials, unless they are positives.
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'
      - name: is_saturated
        description: '{{ doc("verification__is_saturated") }}'
      - name: fitted_kind
        description: The word, and the kind, of the trials that set it.

  - name: verification__account_outcomes
    description: >-
      One row per scale, scope, target, repeat and dev account: its rates while held out.
    data_tests:
      - cutline.grain:
          name: verification__account_outcomes_grain
          arguments: {keys: [scale, scope, target_far, repeat, account_id]}
      - cutline.holds:
          name: verification__account_outcomes_fractions
          arguments:
            expression: >-
              coalesce(far, 0) between 0 and 1 and coalesce(recall, 0) between 0 and 1 and (far is
              null or non_speech_clips > 0)
    columns:
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: repeat
        description: '{{ doc("verification__fit") }}'
      - name: account_id
        description: '{{ doc("verification__account_id") }}'
      - name: non_speech_clips
        description: '{{ doc("verification__non_speech_clips") }}'
      - name: is_counted
        description: '{{ doc("verification__is_counted") }}'
      - name: far
        description: '{{ doc("verification__far") }}'
      - name: recall
        description: '{{ doc("verification__recall") }}'

  - name: verification__accounts_over_cap
    description: >-
      One row per scale, scope, target and counted account that is over the cap in at least 70% of
      repeats.
    data_tests:
      - cutline.grain:
          name: verification__accounts_over_cap_grain
          arguments: {keys: [scale, scope, target_far, account_id]}
      - cutline.fractions:
          name: verification__accounts_over_cap_fractions
          arguments: {columns: [far_mean]}
    columns:
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: account_id
        description: '{{ doc("verification__account_id") }}'
      - name: non_speech_clips
        description: '{{ doc("verification__non_speech_clips") }}'
      - name: far_mean
        description: Its held-out FAR, averaged over repeats.
      - name: repeats_over_cap
        description: Repeats in which its FAR exceeds `far_cap`.
      - name: account_alias
        description: '{{ doc("verification__account_alias") }}'

  - name: verification__splits
    description: One row per split, with the usable data that it holds.
    data_tests:
      - cutline.grain:
          name: verification__splits_grain
          arguments: {keys: [split]}
    columns:
      - name: split
        description: >-
          `dev` or `test`.
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'
      - name: n_counted_accounts
        description: Accounts with `min_non_speech_clips`.
      - name: n_positives
        description: '{{ doc("verification__n_positives") }}'
      - name: n_non_speech
        description: Its non_speech clips, or negative trials.
      - name: n_references
        description: References for an evaluated word.
