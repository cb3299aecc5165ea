models:
  - name: classifier__policies
    description: 'One row per model, split, review threshold and block threshold. The split that the choice
      is made on holds every candidate; test holds only the chosen one. Counts are weighted.

      '
    data_tests:
      - cutline.grain:
          name: classifier__policies_grain
          arguments:
            keys: [model, split, review_threshold, block_threshold]
      - cutline.holds:
          name: classifier_policy_is_consistent
          arguments: {expression: (review_threshold <= block_threshold or ranked_by = 'priority') and
              is_feasible = (reason is null) and (block_precision is null or block_precision_lower <=
              block_precision + 1e-9) and (recall is not null or reason like '%recall_unknown')}
      - cutline.fractions:
          name: classifier__policies_fractions
          arguments:
            columns: [recall, recall_lower]
            null_if: reason like '%recall_unknown'
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, or `(all)`.'}
      - {name: review_threshold, description: 'Scores from here up to the block threshold are reviewed.
          Equal to it when none are.

          '}
      - {name: block_threshold, description: Scores from here up are blocked. Infinity when the threshold
          blocks none.}
      - {name: comparison, description: How a score is held against both thresholds. `>` only for supplied
          policies.}
      - {name: blocked, description: 'Events blocked, overflow included.'}
      - {name: false_blocks, description: Negatives blocked.}
      - {name: block_precision, description: Share of positives among the blocked events. NULL when none
          is blocked.}
      - {name: block_precision_lower, description: 'One-sided lower limit of block precision: at `assurance`,
          and on test at `confidence`.'}
      - {name: recall, description: 'Share of positives that are blocked or reviewed. NULL when an action
          has no labels.

          '}
      - {name: recall_worst_case, description: Recall if the rows of actions with no labels turn out as
          badly as they can.}
      - {name: recall_best_case, description: Recall if those rows turn out as well as they can.}
      - {name: missed, description: 'Positives that pass, overflow included.'}
      - {name: reviewed, description: 'Events that get a review, those still waiting at the end included.'}
      - {name: reviews_per_day, description: 'Mean daily arrivals for review, before any overflow.'}
      - {name: overflow_per_day, description: Mean of each day's arrivals above `review_capacity`.}
      - {name: max_wait_days, description: Longest wait. 0 when every review is done on the day of arrival.}
      - {name: cost, description: 'Misses, false blocks and reviews over the whole split, priced by `costs`.'}
      - {name: cost_per_day, description: The cost of a whole day of traffic.}
      - {name: is_feasible, description: 'Whether all four limits are assured; on test, whether none is
          clearly broken.'}
      - {name: reason, description: 'The settings whose limit it breaks, and `recall_unknown` where recall
          is NULL. NULL when it is feasible.

          '}
      - {name: is_chosen, description: 'Whether this is the cheapest feasible candidate, or its row on
          test.'}
      - {name: is_in_sample, description: Whether the search was made on this split for lack of a validation
          split.}
      - {name: recall_lower, description: The same for recall.}
      - {name: reviews_per_day_upper, description: The same upper limit for the mean daily load.}
      - {name: max_wait_days_upper, description: 'The wait that 30 more days stay within, as surely.'}
      - {name: ranked_by, description: 'What the thresholds here apply to: `score`; `probability`, with
          `thresholds_by`; or, with amounts, `priority` for review and probability for block. `classifier__thresholds`
          has them as scores.'}

  - name: classifier__limits
    description: 'One row per model and limiting setting. Shows what stands in the way when no policy
      is feasible.

      '
    data_tests:
      - cutline.grain:
          name: classifier__limits_grain
          arguments:
            keys: [model, setting]
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: setting, description: 'One of `review_capacity`, `max_wait_days`, `block_precision_floor`
          and `min_recall`.

          '}
      - {name: limit_value, description: The setting's value.}
      - {name: n_candidates, description: Candidates on the split that the choice is made on.}
      - {name: n_failing, description: Those that break this limit.}
      - {name: nearest_value, description: 'The closest that a candidate comes while breaking only this
          limit. For `review_capacity`, a capacity that also keeps the wait.'}
      - {name: is_binding, description: 'Whether nothing is feasible, and a candidate is held back by
          this limit alone.

          '}

  - name: classifier__tradeoffs
    description: 'One row per model, limit and value tried: the policy that would be chosen with only
      that limit changed, measured where the choice is made.'
    data_tests:
      - cutline.grain:
          name: classifier__tradeoffs_grain
          arguments:
            keys: [model, setting, limit_value]
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: setting, description: '`review_capacity`, `min_recall` or `block_precision_floor`.'}
      - {name: limit_value, description: The value tried.}
      - {name: is_current, description: Whether it is your own.}
      - {name: is_feasible, description: 'Whether any policy qualifies. If not, the rest is NULL.'}
      - {name: review_threshold, description: As in `classifier__policies`.}
      - {name: block_threshold, description: The same for blocks.}
      - {name: recall, description: Its recall.}
      - {name: missed, description: Positives passed.}
      - {name: false_blocks, description: Negatives blocked.}
      - {name: reviews_per_day, description: Mean daily reviews.}
      - {name: cost_per_day, description: Daily cost.}
