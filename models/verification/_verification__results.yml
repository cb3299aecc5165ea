version: 2

models:
  - name: verification__metrics
    description: >-
      One row per split, word and trial kind: what the chosen policy accepts, with intervals over
      accounts.
    data_tests:
      - cutline.grain:
          name: verification__metrics_grain
          arguments: {keys: [split, word, trial_kind]}
      - cutline.lax_fractions:
          name: verification__metrics_fractions
          arguments: {columns: [accept_rate, ci_lower, ci_upper]}
      - cutline.lax_holds:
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
        description: Lower end of the interval that spans the bootstrap and Korn-Graubard intervals.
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

  - name: verification__account_recall
    description: >-
      One row per split, word and account with positives: its recall under the chosen policy.
    data_tests:
      - cutline.grain:
          name: verification__account_recall_grain
          arguments: {keys: [split, word, account_alias]}
      - cutline.lax_fractions:
          name: verification__account_recall_fractions
          arguments: {columns: [recall]}
    columns:
      - name: split
        description: >-
          `held_out` (dev accounts, each under its fold's threshold) or `test`.
      - name: word
        description: The word of the set, or `(all)`.
      - name: account_alias
        description: A, B, ... in order of recall, given afresh for each split and word.
      - name: recall_rank
        description: The alias as a number, from 1.
      - name: recall
        description: Accepted share of the account's positive trials.
      - name: n_positives
        description: The account's mimics of the word.
      - name: n_own_references
        description: Its own references for the word; NULL with the `trials` input.

  - name: verification__decisions
    description: >-
      One row per clip of kind `new`: the chosen policy's decision, with the pool, cohort and
      threshold of all of dev.
    data_tests:
      - cutline.grain:
          name: verification__decisions_grain
          arguments: {keys: [clip_id]}
      - cutline.lax_holds:
          name: verification__decisions_decided_or_explained
          arguments:
            expression: (is_accepted is null) = (reason is not null)
    columns:
      - name: clip_id
        description: The clip.
      - name: word
        description: The word that it is checked against.
      - name: score
        description: Its score on the chosen scale, with set seed 1.
      - name: threshold
        description: The threshold for that word.
      - name: is_accepted
        description: Whether the score reaches the threshold; NULL when there is no decision.
      - name: reason
        description: >-
          Why there is no decision: the clip's exclusion, `word_without_dev_reference`,
          `no_policy` or `empty_set_or_cohort`.

  - name: verification__notes
    description: >-
      One row per caveat: why a table is empty, or what a result does not show.
    data_tests:
      - cutline.grain:
          name: verification__notes_grain
          arguments: {keys: [topic, message]}
      - cutline.lax_holds:
          name: verification__notes_has_message
          arguments:
            expression: message is not null
    columns:
      - name: topic
        description: A short name for the kind of caveat.
      - name: message
        description: The caveat, with its numbers.
