models:
  - name: classifier__policies
    description: >-
      One row per model, split and candidate pair of thresholds. Test holds only the chosen pair.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: comparison, description: '{{ doc("classifier__comparison") }}'}
      - {name: blocked, description: '{{ doc("classifier__outcome") }}'}
      - {name: false_blocks, description: '{{ doc("classifier__false_blocks") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: block_precision_lower, description: 'A one-sided bound, at `assurance` or, on test,
          `confidence`.'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: recall_worst_case, description: 'Recall if the actions with no labels turn out as
          badly, or as well, as they can.'}
      - {name: recall_best_case, description: 'Recall if the actions with no labels turn out as
          badly, or as well, as they can.'}
      - {name: missed, description: '{{ doc("classifier__missed") }}'}
      - {name: reviewed, description: '{{ doc("classifier__outcome") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: overflow_per_day, description: Mean daily arrivals above the capacity.}
      - {name: max_wait_days, description: The longest wait; 0 if every review is done on its day.}
      - {name: cost, description: '{{ doc("classifier__cost") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}
      - {name: is_feasible, description: 'Whether every limit is assured or, on test, none is
          clearly broken.'}
      - {name: reason, description: 'The limits that it breaks, and `recall_unknown` where recall
          is NULL.'}
      - {name: is_chosen, description: Whether it is the cheapest feasible candidate.}
      - {name: is_in_sample, description: Whether it was chosen here for lack of a validation
          split.}
      - {name: recall_lower, description: 'A one-sided bound, at `assurance` or, on test,
          `confidence`.'}
      - {name: reviews_per_day_upper, description: 'A one-sided bound, at `assurance` or, on test,
          `confidence`.'}
      - {name: max_wait_days_upper, description: 'A one-sided bound, at `assurance` or, on test,
          `confidence`.'}
      - {name: ranked_by, description: 'What these thresholds apply to: `score`, `probability`
          (with `thresholds_by`) or, for reviews by amount, `priority`. `classifier__thresholds`
          has them as scores.'}

  - name: classifier__limits
    description: >-
      One row per model and limit: what stands in the way of a policy.
    data_tests:
      - cutline.grain:
          name: classifier__limits_grain
          arguments:
            keys: [model, setting]
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: setting, description: '{{ doc("classifier__setting") }}'}
      - {name: limit_value, description: '{{ doc("classifier__limit_value") }}'}
      - {name: n_candidates, description: 'All candidates, and those that break this limit.'}
      - {name: n_failing, description: 'All candidates, and those that break this limit.'}
      - {name: nearest_value, description: The closest that a candidate comes while breaking no
          other limit. A capacity also keeps the wait.}
      - {name: is_binding, description: 'Whether nothing is feasible, and easing this limit alone
          would help.'}

  - name: classifier__tradeoffs
    description: >-
      One row per model, limit and value tried: the policy that would be chosen with only that limit
      changed, measured where it is chosen.
    data_tests:
      - cutline.grain:
          name: classifier__tradeoffs_grain
          arguments:
            keys: [model, setting, limit_value]
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: setting, description: '{{ doc("classifier__setting") }}'}
      - {name: limit_value, description: '{{ doc("classifier__limit_value") }}'}
      - {name: is_current, description: Whether the value is your own.}
      - {name: is_feasible, description: Whether any policy qualifies.}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: missed, description: '{{ doc("classifier__missed") }}'}
      - {name: false_blocks, description: '{{ doc("classifier__false_blocks") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}
