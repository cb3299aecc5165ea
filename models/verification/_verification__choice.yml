models:
  - name: verification__verdict
    description: >-
      One row: the policy to deploy, with its common threshold and its rates on `test`, else on
      `held_out`.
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
        description: '{{ doc("cutline__status") }}'
      - name: reason
        description: '{{ doc("cutline__reason") }}'
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: comparison
        description: '{{ doc("verification__comparison") }}'
      - name: threshold
        description: '{{ doc("verification__threshold") }}'
      - name: split
        description: '{{ doc("verification__split") }}'
      - name: recall
        description: '{{ doc("verification__recall") }}'
      - name: far
        description: '{{ doc("verification__far") }}'
      - name: other_word_far
        description: '{{ doc("verification__other_word_far") }}'
      - name: untaught_word_far
        description: The accepted share of words left out of the fit.
      - name: topic
        description: A name for the reason, as in `verification__notes`.

  - name: verification__deployed_thresholds
    description: >-
      One row per threshold to ship, in your own units on `raw`. `(all)` serves every word without a
      row.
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
        description: '{{ doc("verification__word") }}'
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: comparison
        description: '{{ doc("verification__comparison") }}'
      - name: threshold
        description: '{{ doc("verification__threshold") }}'

  - name: verification__limit_checks
    description: One row per split and cap of the chosen policy.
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
        description: '{{ doc("verification__split") }}'
      - name: setting
        description: >-
          `far_cap` or `other_word_cap`.
      - name: limit_value
        description: >-
          The share allowed: of counted accounts over `far_cap`, or of other words accepted.
      - name: estimate
        description: '{{ doc("cutline__limit_estimate") }}'
      - name: ci_lower
        description: '{{ doc("cutline__limit_bound") }}'
      - name: ci_upper
        description: '{{ doc("cutline__limit_bound") }}'
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'
      - name: status
        description: '{{ doc("cutline__limit_status") }}'

  - name: verification__operating_points
    description: >-
      One row per scale, scope and target, with held-out figures averaged over repeats, and the
      common threshold of all of dev.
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
          name: verification__operating_points_ceiling_keeps_untaught_words_out
          arguments:
            expression: recall_ceiling is null or untaught_word_far <= other_word_cap
      - cutline.holds:
          name: verification__operating_points_choice_is_allowed
          arguments:
            expression: not is_chosen or is_pinned or is_qualified
    columns:
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: threshold
        description: '{{ doc("verification__threshold") }}'
      - name: is_saturated
        description: '{{ doc("verification__is_saturated") }}'
      - name: far_mean
        description: That statistic of the counted accounts' FARs.
      - name: far_min
        description: That statistic of the counted accounts' FARs.
      - name: far_p25
        description: That statistic of the counted accounts' FARs.
      - name: far_median
        description: That statistic of the counted accounts' FARs.
      - name: far_p75
        description: That statistic of the counted accounts' FARs.
      - name: far_max
        description: That statistic of the counted accounts' FARs.
      - name: far_at_cap_percentile
        description: That statistic of the counted accounts' FARs.
      - name: far_cap
        description: '{{ doc("cutline__setting") }}'
      - name: cap_percentile
        description: '{{ doc("cutline__setting") }}'
      - name: repeats
        description: The repeats run, those within `far_cap`, and whether they are 90% or more.
      - name: repeats_within_cap
        description: The repeats run, those within `far_cap`, and whether they are 90% or more.
      - name: is_within_cap
        description: The repeats run, those within `far_cap`, and whether they are 90% or more.
      - name: n_accounts
        description: Counted accounts.
      - name: accounts_over_cap
        description: >-
          Accounts over the cap in at least 70% of repeats, and the one-sided Clopper-Pearson limit
          of their share.
      - name: share_over_cap_upper
        description: >-
          Accounts over the cap in at least 70% of repeats, and the one-sided Clopper-Pearson limit
          of their share.
      - name: recall
        description: '{{ doc("verification__recall") }}'
      - name: other_word_far
        description: '{{ doc("verification__other_word_far") }}'
      - name: untaught_word_far
        description: The accepted share of words left out of the fit.
      - name: recall_ceiling
        description: The share of positives that the threshold is raised to, to keep those words out.
      - name: is_pinned
        description: Whether the setting `policy` names it, and whether it is the choice.
      - name: is_chosen
        description: Whether the setting `policy` names it, and whether it is the choice.
      - name: scored_share
        description: Positives that it can score, over the most that any policy can.
      - name: pooled_far
        description: '{{ doc("verification__far") }}'
      - name: other_word_cap
        description: '{{ doc("cutline__setting") }}'
      - name: is_within_other_word_cap
        description: Whether `other_word_far` and `untaught_word_far`, if any, are within it.
      - name: is_qualified
        description: Whether it has a recall and is within both caps.
      - name: other_word_margin
        description: The margin wanted under that cap, and whether it is kept.
      - name: has_margin
        description: The margin wanted under that cap, and whether it is kept.
      - name: has_far_margin
        description: Whether the share of accounts over `far_cap` keeps its margin too.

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
        description: '{{ doc("verification__scale") }}'
      - name: scope
        description: '{{ doc("verification__scope") }}'
      - name: target_far
        description: '{{ doc("verification__target_far") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: trial_kind
        description: '{{ doc("verification__trial_kind") }}'
      - name: is_main_word
        description: '{{ doc("verification__is_main_word") }}'
      - name: n_trials
        description: '{{ doc("verification__trials") }}'
      - name: n_accepted
        description: '{{ doc("verification__trials") }}'
      - name: accept_rate
        description: '{{ doc("verification__accept_rate") }}'

  - name: verification__guarantees
    description: >-
      One row per scale: the guaranteed threshold, and its held-out recall in repeat 1. Both are
      NULL with too few counted accounts, or if no target keeps `other_word_cap` with a margin.
    data_tests:
      - cutline.grain:
          name: verification__guarantees_grain
          arguments: {keys: [scale]}
      - cutline.holds:
          name: verification__guarantees_has_enough_accounts
          arguments:
            expression: (far_threshold is null) = (accounts_short > 0)
      - cutline.holds:
          name: verification__guarantees_fractions
          arguments:
            expression: recall is null or (threshold is not null and recall between 0 and 1)
    columns:
      - name: scale
        description: '{{ doc("verification__scale") }}'
      - name: threshold
        description: '{{ doc("verification__threshold") }}'
      - name: far_threshold
        description: The threshold that `far_cap` alone asks for.
      - name: n_accounts
        description: Counted accounts.
      - name: accounts_needed
        description: The fewest accounts that give a guarantee, and how many are lacking.
      - name: accounts_short
        description: The fewest accounts that give a guarantee, and how many are lacking.
      - name: accounts_allowed_over
        description: How many may be over the cap at the threshold.
      - name: recall
        description: '{{ doc("verification__recall") }}'
      - name: far_cap
        description: '{{ doc("cutline__setting") }}'
      - name: cap_percentile
        description: '{{ doc("cutline__setting") }}'
      - name: confidence
        description: '{{ doc("cutline__setting") }}'
