version: 2

models:
  - name: verification__operating_points
    description: >-
      One row per scale, scope and target: how the policy does on held-out accounts, and which is
      chosen.
    data_tests:
      - cutline.grain:
          name: verification__operating_points_grain
          arguments: {keys: [scale, scope, target_far]}
      - cutline.lax_fractions:
          name: verification__operating_points_fractions
          arguments: {columns: [far_mean, far_min, far_max, share_over_cap_upper, recall]}
      - cutline.lax_holds:
          name: verification__operating_points_ordered
          arguments:
            expression: far_min <= far_median + 1e-9 and far_median <= far_max + 1e-9
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm` or `top3_znorm`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The mean FAR over calibration accounts that the threshold is fitted to.
      - name: threshold
        description: >-
          The common threshold, fitted on all of dev. See `verification__thresholds` for each
          word's.
      - name: is_saturated
        description: Whether a threshold of the fit on all of dev accepts nothing on `tnorm`.
      - name: far_mean
        description: Mean of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_min
        description: Lowest of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_p25
        description: 25th percentile of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_median
        description: Median of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_p75
        description: 75th percentile of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_max
        description: Highest of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_at_cap_percentile
        description: >-
          The `cap_percentile` of the counted accounts' held-out FARs, averaged over repeats.
      - name: far_cap
        description: The setting `far_cap`.
      - name: cap_percentile
        description: The setting `cap_percentile`.
      - name: repeats
        description: Repeats that were run.
      - name: repeats_within_cap
        description: Repeats whose `cap_percentile` FAR is at most `far_cap`.
      - name: is_within_cap
        description: Whether that holds in at least 90% of repeats.
      - name: n_accounts
        description: Counted accounts with a held-out FAR.
      - name: accounts_over_cap
        description: Those of them over the cap in at least 70% of repeats.
      - name: share_over_cap_upper
        description: One-sided Clopper-Pearson upper limit of their share.
      - name: recall
        description: Pooled held-out recall, averaged over repeats.
      - name: other_word_far
        description: Pooled accepted share of `other_word` trials, averaged over repeats.
      - name: is_pinned
        description: Whether the setting `policy` names this row.
      - name: is_chosen
        description: The pinned row, or else the one within the cap with the highest recall.

  - name: verification__confusion
    description: >-
      One row per scale, scope, target, word and trial kind: what is accepted on held-out
      accounts.
    data_tests:
      - cutline.grain:
          name: verification__confusion_grain
          arguments: {keys: [scale, scope, target_far, word, trial_kind]}
      - cutline.lax_fractions:
          name: verification__confusion_fractions
          arguments: {columns: [accept_rate]}
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm` or `top3_znorm`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The mean FAR over calibration accounts that the threshold is fitted to.
      - name: word
        description: The word of the set, or `(all)`.
      - name: trial_kind
        description: >-
          `positive`, `inaccurate`, `extension`, `other_word` or `non_speech`.
      - name: is_main_word
        description: Whether the word is one of `main_words`.
      - name: n_trials
        description: Comparisons of a clip with a word, for one set seed and one repeat.
      - name: n_accepted
        description: Accepted comparisons, averaged over set seeds and repeats.
      - name: accept_rate
        description: The accepted share, averaged over repeats. For `positive` it is recall.

  - name: verification__guarantees
    description: >-
      One row per scale: a common threshold that keeps `cap_percentile` of new accounts within
      `far_cap`, with `confidence`.
    data_tests:
      - cutline.grain:
          name: verification__guarantees_grain
          arguments: {keys: [scale]}
      - cutline.lax_fractions:
          name: verification__guarantees_fractions
          arguments: {columns: [recall]}
      - cutline.lax_holds:
          name: verification__guarantees_has_enough_accounts
          arguments:
            expression: (threshold is null) = (accounts_short > 0)
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm` or `top3_znorm`.
      - name: threshold
        description: The guaranteed threshold; NULL with too few accounts.
      - name: n_accounts
        description: Counted accounts with held-out non_speech trials in repeat 1.
      - name: accounts_needed
        description: The fewest such accounts that give a guarantee.
      - name: accounts_short
        description: How many more are needed; 0 when there are enough.
      - name: accounts_allowed_over
        description: How many of the accounts may be over the cap at the threshold.
      - name: recall
        description: Pooled held-out recall at the threshold, in repeat 1.
      - name: far_cap
        description: The setting `far_cap`.
      - name: cap_percentile
        description: The setting `cap_percentile`.
      - name: confidence
        description: The setting `confidence`.
