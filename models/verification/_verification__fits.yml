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
        description: The deal of the folds, from 1.
      - name: account_id
        description: The dev account.
      - name: fold
        description: The fold, from 1.

  - name: verification__thresholds
    description: >-
      One row per scale, scope, target, fit and word: the lowest score that is accepted.
    data_tests:
      - cutline.grain:
          name: verification__thresholds_grain
          arguments: {keys: [scale, scope, target_far, repeat, fold, word]}
      - cutline.holds:
          name: verification__thresholds_meets_target
          arguments:
            expression: >-
              threshold is not null and calibration_far between -1e-9 and target_far + 2e-9
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
      - name: repeat
        description: The repeat, or 0 for the fit on all of dev.
      - name: fold
        description: The fold held out, or 0 for the fit on all of dev.
      - name: word
        description: >-
          `(all)` for the common threshold. The scope `per_word` also lists every word.
      - name: threshold
        description: A trial is accepted at or above this score.
      - name: fitted_on
        description: The word whose trials set the threshold, or `(all)`.
      - name: calibration_far
        description: The calibration accounts' FAR on those trials, at the threshold.
      - name: n_accounts
        description: Calibration accounts with such trials.
      - name: is_saturated
        description: Whether this is a `tnorm` threshold above 1, which accepts nothing.
      - name: fitted_kind
        description: The trials that set it, `non_speech` or, on `top3_contrast`, `other_word`.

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
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
      - name: repeat
        description: The repeat, from 1.
      - name: account_id
        description: The dev account.
      - name: non_speech_clips
        description: The account's usable non_speech clips.
      - name: is_counted
        description: >-
          Whether it has `min_non_speech_clips`, so that its FAR enters means and percentiles.
      - name: far
        description: Accepted share of its non_speech trials; NULL if it has none.
      - name: recall
        description: Accepted share of its positive trials; NULL if it has none.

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
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
      - name: account_id
        description: The dev account.
      - name: non_speech_clips
        description: The account's usable non_speech clips.
      - name: far_mean
        description: Its held-out FAR, averaged over repeats.
      - name: repeats_over_cap
        description: Repeats in which its FAR exceeds `far_cap`.
      - name: account_alias
        description: The account's name in the report. `verification__accounts` has its id.

  - name: verification__splits
    description: One row per split, with the usable data that it holds.
    data_tests:
      - cutline.grain:
          name: verification__splits_grain
          arguments: {keys: [split]}
    columns:
      - name: split
        description: Either `dev` or `test`.
      - name: n_accounts
        description: Accounts with a usable clip or trial.
      - name: n_counted_accounts
        description: Those with `min_non_speech_clips`.
      - name: n_positives
        description: Mimics of an evaluated word, or positive trials.
      - name: n_non_speech
        description: Clips of kind `non_speech`, or negative trials.
      - name: n_references
        description: References for an evaluated word.
