models:
  - name: verification__verdict
    description: >-
      One row: the policy to deploy, and whether it holds. Without one, all but the status and
      reason is NULL.
    data_tests:
      - cutline.grain:
          name: verification__verdict_grain
          arguments: {keys: [status]}
      - cutline.holds:
          name: verification__verdict_is_worded
          arguments:
            expression: status in ('holds', 'unconfirmed', 'broken', 'no_decision') and reason <> ''
      - cutline.holds:
          name: verification__verdict_recommends
          arguments:
            expression: (status = 'no_decision') = (scale is null)
    columns:
      - name: status
        description: >-
          `holds`, `unconfirmed`, `broken` or `no_decision`.
      - name: reason
        description: Why, in a sentence.
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
      - name: comparison
        description: >-
          `>=`, or `<=` for a raw distance.
      - name: threshold
        description: The common threshold. `verification__deployed_thresholds` has each word's.
      - name: split
        description: >-
          Where the next three were measured: `test` if it has positives, else `held_out`.
      - name: recall
        description: Pooled recall; NULL without positives.
      - name: far
        description: Pooled FAR on non_speech; NULL without any.
      - name: other_word_far
        description: Accepted share of other words; NULL without any.
      - name: untaught_word_far
        description: >-
          Accepted share of a word left out of the fit, on held-out accounts; NULL if unknown.

  - name: verification__deployed_thresholds
    description: One row per threshold of the chosen policy, as a service should apply it.
    data_tests:
      - cutline.grain:
          name: verification__deployed_thresholds_grain
          arguments: {keys: [word]}
      - cutline.holds:
          name: verification__deployed_thresholds_compares
          arguments:
            expression: comparison in ('>=', '<=') and threshold is not null
    columns:
      - name: word
        description: A word with its own threshold, or `(all)` for every other.
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: comparison
        description: Accept when the score is `>=` the threshold, or `<=` for a raw distance.
      - name: threshold
        description: The threshold, in your own units on `raw`.

  - name: verification__limit_checks
    description: >-
      One row per split and cap: whether the chosen policy keeps to it.
    data_tests:
      - cutline.grain:
          name: verification__limit_checks_grain
          arguments: {keys: [split, setting]}
      - cutline.fractions:
          name: verification__limit_checks_fractions
          arguments:
            columns: [estimate, ci_lower, ci_upper]
            null_if: n_accounts = 0
      - cutline.holds:
          name: verification__limit_checks_inside_interval
          arguments:
            expression: estimate between ci_lower - 1e-9 and ci_upper + 1e-9
            null_if: n_accounts = 0
      - cutline.holds:
          name: verification__limit_checks_status
          arguments:
            expression: >-
              (status = 'holds') = coalesce(ci_upper <= limit_value + 1e-9, false) and (status =
              'broken') = coalesce(ci_lower > limit_value + 1e-9, false)
    columns:
      - name: split
        description: >-
          `held_out` (dev accounts, each under its fold's threshold) or `test`.
      - name: setting
        description: >-
          `far_cap`, or `other_word_cap` where there are other words and it is under 1.
      - name: limit_value
        description: >-
          For `far_cap`, the share of counted accounts that may be over it. Otherwise the cap.
      - name: estimate
        description: That share of accounts, or of `other_word` trials; NULL when `n_accounts` is 0.
      - name: ci_lower
        description: Its one-sided lower limit, at `confidence`.
      - name: ci_upper
        description: Its one-sided upper limit.
      - name: n_accounts
        description: Accounts behind the estimate.
      - name: status
        description: >-
          `holds`, `unconfirmed` or `broken`.

  - name: verification__operating_points
    description: >-
      One row per scale, scope and target: how the policy does on held-out accounts, and which is
      chosen.
    data_tests:
      - cutline.grain:
          name: verification__operating_points_grain
          arguments: {keys: [scale, scope, target_far]}
      - cutline.fractions:
          name: verification__operating_points_fractions
          arguments:
            columns: [far_mean, far_min, far_max, share_over_cap_upper]
            null_if: n_accounts = 0
      - cutline.fractions:
          name: verification__operating_points_recall
          arguments:
            columns: [recall, scored_share]
            null_if: not is_qualified
      - cutline.holds:
          name: verification__operating_points_ordered
          arguments:
            expression: far_min <= far_median + 1e-9 and far_median <= far_max + 1e-9
            null_if: n_accounts = 0
      - cutline.holds:
          name: verification__operating_points_choice_is_allowed
          arguments:
            expression: not is_chosen or is_pinned or is_qualified
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
      - name: threshold
        description: >-
          The common threshold, fitted on all of dev. See `verification__thresholds` for each
          word's.
      - name: is_saturated
        description: Whether a threshold of the fit on all of dev accepts nothing on `tnorm`.
      - name: far_mean
        description: >-
          Mean of the counted accounts' held-out FARs, averaged over repeats. Every FAR is NULL when
          `n_accounts` is 0.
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
        description: Pooled held-out recall, averaged over repeats; NULL if no positive is scored.
      - name: other_word_far
        description: >-
          Pooled accepted share of `other_word` trials, averaged over repeats; NULL if there is
          none.
      - name: is_pinned
        description: Whether the setting `policy` names this row.
      - name: is_chosen
        description: >-
          The pinned row, or else the qualified one with the highest `recall` times `scored_share`.
          Rows with `has_margin` come first, if they keep four fifths of the highest.
      - name: scored_share
        description: >-
          Held-out positives that the policy can score, as a share of the most that any can.
      - name: pooled_far
        description: Pooled accepted share of non_speech trials; NULL if there is none.
      - name: other_word_cap
        description: The setting `other_word_cap`.
      - name: is_within_other_word_cap
        description: Whether `other_word_far` is at most that, or there is none.
      - name: is_qualified
        description: Whether it has a recall and is within both caps.
      - name: other_word_margin
        description: >-
          The standard error of `other_word_far` between accounts, at most a quarter of the cap; 0
          with no other word or no cap.
      - name: has_margin
        description: Whether `other_word_far` is under its cap by at least that.

  - name: verification__confusion
    description: >-
      One row per scale, scope, target, word and trial kind: what is accepted on held-out accounts.
    data_tests:
      - cutline.grain:
          name: verification__confusion_grain
          arguments: {keys: [scale, scope, target_far, word, trial_kind]}
      - cutline.fractions:
          name: verification__confusion_fractions
          arguments: {columns: [accept_rate]}
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
      - name: scope
        description: >-
          `common` (one threshold) or `per_word` (one for each main word).
      - name: target_far
        description: The FAR on calibration accounts that the threshold is fitted to.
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
      - cutline.holds:
          name: verification__guarantees_has_enough_accounts
          arguments:
            expression: (threshold is null) = (accounts_short > 0)
      - cutline.holds:
          name: verification__guarantees_fractions
          arguments:
            expression: recall is null or (threshold is not null and recall between 0 and 1)
    columns:
      - name: scale
        description: >-
          `raw`, `tnorm`, `top3_znorm` or `top3_contrast`.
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
        description: >-
          Pooled held-out recall at the threshold, in repeat 1; NULL without a threshold or a
          positive.
      - name: far_cap
        description: The setting `far_cap`.
      - name: cap_percentile
        description: The setting `cap_percentile`.
      - name: confidence
        description: The setting `confidence`.
