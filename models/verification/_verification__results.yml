models:
  - name: verification__metrics
    description: >-
      One row per split, word and trial kind: what the chosen policy accepts.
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
        description: '{{ doc("verification__split") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: trial_kind
        description: '{{ doc("verification__trial_kind") }}'
      - name: is_main_word
        description: '{{ doc("verification__is_main_word") }}'
      - name: accept_rate
        description: '{{ doc("verification__accept_rate") }}'
      - name: ci_lower
        description: '{{ doc("cutline__estimate_end") }}'
      - name: ci_upper
        description: '{{ doc("cutline__estimate_end") }}'
      - name: bootstrap_lower
        description: An end of the account bootstrap alone.
      - name: bootstrap_upper
        description: An end of the account bootstrap alone.
      - name: n_trials
        description: '{{ doc("verification__trials") }}'
      - name: n_accepted
        description: '{{ doc("verification__trials") }}'
      - name: n_clips
        description: '{{ doc("verification__behind") }}'
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'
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
        description: '{{ doc("verification__account_id") }}'
      - name: account_alias
        description: '{{ doc("verification__account_alias") }}'
      - name: split
        description: >-
          `dev`, `test`, or `new` if it has only new clips.
      - name: positive_clips
        description: '{{ doc("verification__n_positives") }}'
      - name: non_speech_clips
        description: '{{ doc("verification__non_speech_clips") }}'
      - name: is_counted
        description: '{{ doc("verification__is_counted") }}'
      - name: recall
        description: '{{ doc("verification__recall") }}'
      - name: far
        description: '{{ doc("verification__far") }}'
      - name: other_word_far
        description: '{{ doc("verification__other_word_far") }}'
      - name: is_over_cap
        description: Whether `far` exceeds `far_cap`; NULL unless it is counted.

  - name: verification__account_recall
    description: One row per split, word and account with positives, under the chosen policy.
    data_tests:
      - cutline.grain:
          name: verification__account_recall_grain
          arguments: {keys: [split, word, account_alias]}
      - cutline.fractions:
          name: verification__account_recall_fractions
          arguments: {columns: [recall]}
    columns:
      - name: split
        description: '{{ doc("verification__split") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: account_alias
        description: '{{ doc("verification__account_alias") }}'
      - name: recall_rank
        description: Its place by recall, from 1.
      - name: recall
        description: '{{ doc("verification__recall") }}'
      - name: n_positives
        description: '{{ doc("verification__n_positives") }}'
      - name: n_own_references
        description: Its own references for the word; NULL with `trials`.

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
        description: '{{ doc("verification__split") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'
      - name: recall_p25
        description: That percentile of their recalls.
      - name: recall_median
        description: That percentile of their recalls.
      - name: recall_p75
        description: That percentile of their recalls.
      - name: accounts_at_zero
        description: Accounts with no positive accepted.

  - name: verification__untaught_words
    description: >-
      One row per word left out of the fit and word that it is checked against, on held-out accounts
      under the chosen policy.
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
        description: The word that was said.
      - name: taken_for
        description: '{{ doc("verification__word") }}'
      - name: accept_rate
        description: '{{ doc("verification__accept_rate") }}'
      - name: ci_lower
        description: '{{ doc("cutline__estimate_end") }}'
      - name: ci_upper
        description: '{{ doc("cutline__estimate_end") }}'
      - name: n_clips
        description: '{{ doc("verification__behind") }}'
      - name: n_accounts
        description: '{{ doc("verification__behind") }}'

  - name: verification__decisions
    description: >-
      One row per clip of kind `new`, decided with the pool, cohort and threshold of all of dev.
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
        description: '{{ doc("verification__clip_id") }}'
      - name: word
        description: '{{ doc("verification__word") }}'
      - name: score
        description: Its score on the chosen scale. Higher is always closer.
      - name: threshold
        description: '{{ doc("verification__threshold") }}'
      - name: is_accepted
        description: Whether that reaches the threshold.
      - name: reason
        description: >-
          Why `is_accepted` is NULL: the clip's exclusion, `word_without_dev_reference`, `no_policy`
          or `empty_set_or_cohort`.

  - name: verification__notes
    description: '{{ doc("cutline__notes") }}'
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
        description: '{{ doc("cutline__notes__topic") }}'
      - name: message
        description: '{{ doc("cutline__notes__message") }}'
      - name: severity
        description: '{{ doc("cutline__notes__severity") }}'
      - name: subject
        description: '{{ doc("cutline__notes__about") }}'
      - name: detail
        description: '{{ doc("cutline__notes__about") }}'
      - name: estimate
        description: '{{ doc("cutline__notes__figure") }}'
      - name: limit_value
        description: '{{ doc("cutline__notes__figure") }}'
      - name: n_affected
        description: '{{ doc("cutline__notes__count") }}'
      - name: n_total
        description: '{{ doc("cutline__notes__count") }}'
