models:
  - name: classifier__policies
    description: >
      One row per model, split, review threshold and block threshold. The split that the choice is
      made on holds every candidate; test holds only the chosen one. Counts are weighted.
    data_tests:
      - cutline.grain:
          name: classifier__policies_grain
          arguments:
            keys: [model, split, review_threshold, block_threshold]
      - cutline.lax_fractions:
          name: classifier__policies_fractions
          arguments:
            columns:
              - block_precision
              - block_precision_lower
              - recall
              - recall_worst_case
              - recall_best_case
      - cutline.lax_holds:
          name: classifier_policy_is_consistent
          arguments:
            expression: >
              review_threshold <= block_threshold and is_feasible = (reason is null) and
              block_precision_lower <= block_precision + 1e-9 and recall between recall_worst_case
              - 1e-9 and recall_best_case + 1e-9
    columns:
      - name: model
        description: The model, or `(all)`.
      - name: split
        description: The split, or `(all)`.
      - name: review_threshold
        description: >
          Scores from here up to the block threshold are reviewed. Equal to it when none are.
      - name: block_threshold
        description: Scores from here up are blocked. Infinity when the threshold blocks none.
      - name: comparison
        description: How a score is held against both thresholds. `>` only for supplied policies.
      - name: blocked
        description: Events blocked, overflow included.
      - name: false_blocks
        description: Negatives blocked.
      - name: block_precision
        description: Share of positives among the blocked events. NULL when none is blocked.
      - name: block_precision_lower
        description: One-sided Korn-Graubard lower limit of block precision, at `confidence`.
      - name: recall
        description: >
          Share of positives that are blocked or reviewed. NULL when an action has no labels.
      - name: recall_worst_case
        description: Recall if the rows of actions with no labels turn out as badly as they can.
      - name: recall_best_case
        description: Recall if those rows turn out as well as they can.
      - name: missed
        description: Positives that pass, overflow included.
      - name: reviewed
        description: Events that get a review, those still waiting at the end included.
      - name: reviews_per_day
        description: Mean daily arrivals for review, before any overflow.
      - name: overflow_per_day
        description: Mean of each day's arrivals above `review_capacity`.
      - name: max_wait_days
        description: Longest wait. 0 when every review is done on the day of arrival.
      - name: cost
        description: Misses, false blocks and reviews over the whole split, priced by `costs`.
      - name: cost_per_day
        description: The cost over the split's days.
      - name: is_feasible
        description: Whether the policy keeps all four limits on this split.
      - name: reason
        description: >
          The settings whose limit it breaks, and `recall_unknown` where recall is NULL. NULL when
          it is feasible.
      - name: is_chosen
        description: Whether this is the cheapest feasible candidate, or its row on test.
      - name: is_in_sample
        description: Whether the choice was made on this split for lack of a validation split.

  - name: classifier__limits
    description: >
      One row per model and limiting setting. Shows what stands in the way when no policy is
      feasible.
    data_tests:
      - cutline.grain:
          name: classifier__limits_grain
          arguments:
            keys: [model, setting]
    columns:
      - name: model
        description: The model, or `(all)`.
      - name: setting
        description: >
          One of `review_capacity`, `max_wait_days`, `block_precision_floor` and `min_recall`.
      - name: limit_value
        description: The setting's value.
      - name: n_candidates
        description: Candidates on the split that the choice is made on.
      - name: n_failing
        description: Those that break this limit.
      - name: nearest_value
        description: >
          The closest that a candidate comes while breaking only this limit. For `review_capacity`
          it may also break the wait.
      - name: is_binding
        description: >
          Whether nothing is feasible, and a candidate is held back by this limit alone.
