models:
  - name: verification__metrics
    description: >-
      One row per split, word and trial kind: what the chosen policy accepts, with intervals over
      accounts.
    data_tests:
      - cutline.grain:
          name: verification__metrics_grain
          arguments: {keys: [split, word, trial_kind]}
      - cutline.fractions:
          name: verification__metrics_fractions
          arguments: {columns: [accept_rate, ci_lower, ci_upper]}
      - cutline.holds:
          name: verification__metrics_inside_interval
          arguments:
            expression: accept_rate between ci_lower - 1e-9 and ci_upper + 1e-9
    columns:
      - name: split
        description: >-
          `held_out` (dev accounts, each under its fold's threshold) or `test`.
      - name: word
        description: The word of the set, or `(all)`.
      - name: trial_kind
        description: >-
          `positive`, `inaccurate`, `extension`, `other_word` or `non_speech`.
      - name: is_main_word
        description: Whether the word is one of `main_words`.
      - name: accept_rate
        description: >-
          The accepted share: recall for `positive`, a false accept rate for `non_speech`.
      - name: ci_lower
        description: Lower end of the interval over accounts.
      - name: ci_upper
        description: Upper end of that interval.
      - name: bootstrap_lower
        description: Lower end of the account bootstrap alone; NULL where all replicates agree.
      - name: bootstrap_upper
        description: Upper end of the account bootstrap alone.
      - name: n_trials
        description: Comparisons of a clip with a word, for one set seed and one repeat.
      - name: n_accepted
        description: Accepted comparisons, averaged over set seeds and repeats.
      - name: n_clips
        description: Distinct clips behind the trials.
      - name: n_accounts
        description: Distinct accounts behind the trials.
      - name: is_thin
        description: Whether there are under 20 clips.

  - name: verification__accounts
    description: >-
      One row per account: its alias, and its rates under the chosen policy while held out or on
      test.
    data_tests:
      - cutline.grain:
          name: verification__accounts_grain
          arguments: {keys: [account_alias]}
      - cutline.holds:
          name: verification__accounts_has_alias
          arguments:
            expression: account_alias <> ''
    columns:
      - name: account_id
        description: The account.
      - name: account_alias
        description: >-
          A, B, ... in a seeded order: its name in every table and in the report.
      - name: split
        description: >-
          `dev`, `test`, or `new` if it has only new clips.
      - name: positive_clips
        description: Its mimics of evaluated words, or positive trials.
      - name: non_speech_clips
        description: Its usable non_speech clips.
      - name: is_counted
        description: Whether it has `min_non_speech_clips`.
      - name: recall
        description: Accepted share of its positives; NULL without any, or without a policy.
      - name: far
        description: The same for its non_speech trials.
      - name: other_word_far
        description: The same for its `other_word` trials.
      - name: is_over_cap
        description: Whether `far` exceeds `far_cap`; NULL unless it is counted and has one.

  - name: verification__account_recall
    description: >-
      One row per split, word and account with positives: its recall under the chosen policy.
    data_tests:
      - cutline.grain:
          name: verification__account_recall_grain
          arguments: {keys: [split, word, account_alias]}
      - cutline.fractions:
          name: verification__account_recall_fractions
          arguments: {columns: [recall]}
    columns:
      - name: split
        description: >-
          `held_out` (dev accounts, each under its fold's threshold) or `test`.
      - name: word
        description: The word of the set, or `(all)`.
      - name: account_alias
        description: The account's name in the report. `verification__accounts` has its id.
      - name: recall_rank
        description: Its place by recall in the split and word, from 1.
      - name: recall
        description: Accepted share of the account's positive trials.
      - name: n_positives
        description: The account's mimics of the word.
      - name: n_own_references
        description: Its own references for the word; NULL with the `trials` input.

  - name: verification__recall_spread
    description: >-
      One row per split and word: how accounts' recall varies under the chosen policy.
    data_tests:
      - cutline.grain:
          name: verification__recall_spread_grain
          arguments: {keys: [split, word]}
      - cutline.holds:
          name: verification__recall_spread_ordered
          arguments:
            expression: recall_p25 <= recall_median + 1e-9 and recall_median <= recall_p75 + 1e-9
    columns:
      - name: split
        description: >-
          `held_out` (dev accounts, each under its fold's threshold) or `test`.
      - name: word
        description: The word of the set, or `(all)`.
      - name: n_accounts
        description: Accounts with positives.
      - name: recall_p25
        description: 25th percentile of their recalls.
      - name: recall_median
        description: Their median.
      - name: recall_p75
        description: Their 75th percentile.
      - name: accounts_at_zero
        description: Those with no positive accepted.

  - name: verification__untaught_words
    description: >-
      One row per word left out of the fit and word that it is checked against: how often the chosen
      policy accepts it on held-out accounts.
    data_tests:
      - cutline.grain:
          name: verification__untaught_words_grain
          arguments: {keys: [untaught_word, taken_for]}
      - cutline.holds:
          name: verification__untaught_words_inside_interval
          arguments:
            expression: accept_rate between ci_lower - 1e-9 and ci_upper + 1e-9
    columns:
      - name: untaught_word
        description: The word that was said, or `(all)`.
      - name: taken_for
        description: The word of the set, or `(all)`.
      - name: accept_rate
        description: The accepted share, in repeat 1.
      - name: ci_lower
        description: Lower end of the interval over accounts.
      - name: ci_upper
        description: Upper end of that interval.
      - name: n_clips
        description: Distinct clips behind the trials.
      - name: n_accounts
        description: Distinct accounts behind the trials.

  - name: verification__decisions
    description: >-
      One row per clip of kind `new`: the chosen policy's decision, with the pool, cohort and
      threshold of all of dev.
    data_tests:
      - cutline.grain:
          name: verification__decisions_grain
          arguments: {keys: [clip_id]}
      - cutline.holds:
          name: verification__decisions_decided_or_explained
          arguments:
            expression: >-
              (is_accepted is null) = (reason is not null) and is_accepted is not distinct from
              (score >= threshold)
    columns:
      - name: clip_id
        description: The clip.
      - name: word
        description: The word that it is checked against.
      - name: score
        description: Its score on the chosen scale. Higher is closer, whatever `score_direction`.
      - name: threshold
        description: The threshold for that word.
      - name: is_accepted
        description: Whether the score reaches the threshold; NULL when there is no decision.
      - name: reason
        description: >-
          Why there is no decision: the clip's exclusion, `word_without_dev_reference` (nor one of
          the account's own), `no_policy` or `empty_set_or_cohort`.

  - name: verification__notes
    description: >-
      One row per caveat: why a table is empty, or what a result does not show.
    data_tests:
      - cutline.grain:
          name: verification__notes_grain
          arguments: {keys: [topic, message]}
      - cutline.holds:
          name: verification__notes_has_message
          arguments:
            expression: message <> '' and severity in ('info', 'warning')
    columns:
      - name: topic
        description: A short name for the kind of caveat.
      - name: message
        description: The caveat, with its numbers.
      - name: severity
        description: >-
          `info` or `warning`.
      - name: subject
        description: The scale, split, word or policy that it is about, if any.
      - name: detail
        description: Other text in the message, if any.
      - name: estimate
        description: The figure that it reports, if any.
      - name: limit_value
        description: What that figure is compared with, if anything.
      - name: n_affected
        description: The count that it reports, if any.
      - name: n_total
        description: A second count, if any.
