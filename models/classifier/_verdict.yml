models:
  - name: classifier__verdict
    description: 'One row: the first of `classifier__models`, and what to deploy. Thresholds are NULL
      unless it holds or is unconfirmed.'
    data_tests: []
    columns:
      - {name: status, description: '{{ doc("cutline__status") }}'}
      - {name: reason, description: '{{ doc("cutline__reason") }}'}
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: comparison, description: '{{ doc("classifier__comparison") }}'}
      - {name: review_priority, description: '{{ doc("classifier__review_priority") }}'}
      - {name: thresholds_by, description: '`segment` if each segment has thresholds of its own, else
          `none`.'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: recall_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: recall_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}
      - {name: first_day, description: '{{ doc("classifier__days") }}'}
      - {name: last_day, description: '{{ doc("classifier__days") }}'}

  - name: classifier__models
    description: >-
      One row per model, with its policy's figures on `test`, else on `backtest`, else where it was
      chosen.
    data_tests:
      - cutline.grain:
          name: classifier__models_grain
          arguments:
            keys: [model]
      - cutline.holds:
          name: classifier_models_are_judged
          arguments: {expression: 'status in (''holds'', ''unconfirmed'', ''no_decision'', ''broken'')
              and reason <> '''''}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: place, description: 'Its rank from 1, by cost per event where the policy was
          chosen.'}
      - {name: status, description: '{{ doc("cutline__status") }}'}
      - {name: reason, description: '{{ doc("cutline__reason") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: n_days, description: 'The split''s days with events, and whether they are real
          dates.'}
      - {name: is_dated, description: 'The split''s days with events, and whether they are real
          dates.'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: recall_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: recall_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}

  - name: classifier__thresholds
    description: >-
      One row per model with a policy, and segment with thresholds of its own, in your scores'
      units.
    data_tests:
      - cutline.grain:
          name: classifier__thresholds_grain
          arguments:
            keys: [model, segment]
      - cutline.holds:
          name: classifier_cuts_are_the_thresholds
          arguments:
            expression: >
              review_cut between score_sign * review_threshold and score_sign * review_threshold
              + 1e-15 * abs(review_threshold) + 1e-300 or review_cut = score_sign * review_threshold
      - cutline.holds:
          name: classifier_broken_policy_is_not_called_good
          arguments: {expression: 'review_cut <= block_cut and (is_offered or status in (''broken'', ''no_decision''))'}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: status, description: '{{ doc("cutline__status") }}'}
      - {name: is_offered, description: 'Whether the policy was feasible, and no labelled split
          broke it.'}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: comparison, description: '{{ doc("classifier__comparison") }}'}
      - {name: review_priority, description: '{{ doc("classifier__review_priority") }}'}
      - {name: miss_cost, description: 'The price of a miss, from `costs`.'}
      - {name: miss_per_amount, description: 'The price of a miss, from `costs`.'}
      - {name: score_sign, description: '-1 with `score_direction: lower`, else 1.'}
      - {name: review_cut, description: 'The threshold for a program: score_sign * score must reach
          it.'}
      - {name: block_cut, description: 'The threshold for a program: score_sign * score must reach
          it.'}

  - name: classifier__probability_map
    description: >-
      One row per model, segment and range of score_sign * score: the chosen calibrator, if any.
    data_tests:
      - cutline.grain:
          name: classifier__probability_map_grain
          arguments:
            keys: [model, segment, lower_score]
      - cutline.fractions:
          name: classifier__probability_map_fractions
          arguments:
            columns: [lower_value, upper_value]
            null_if: slope is not null and intercept is not null
      - cutline.holds:
          name: classifier_probability_map_rises
          arguments: {expression: 'lower_score < upper_score and coalesce(lower_value <= upper_value,
              true)'}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: calibrator, description: '`none`, `platt`, `isotonic`, or `risk_bands` where the policy
          uses amounts or segments.'}
      - {name: lower_score, description: The range's start (included) and end (excluded).}
      - {name: upper_score, description: The range's start (included) and end (excluded).}
      - {name: lower_value, description: The probability at each; NULL for `platt`.}
      - {name: upper_value, description: The probability at each; NULL for `platt`.}
      - {name: slope, description: '{{ doc("classifier__platt") }}'}
      - {name: intercept, description: '{{ doc("classifier__platt") }}'}
      - {name: takes_logit, description: '{{ doc("classifier__takes_logit") }}'}

  - name: classifier__limit_checks
    description: One row per model, split and limit of its policy. A capacity is the week's mean.
    data_tests:
      - cutline.grain:
          name: classifier__limit_checks_grain
          arguments:
            keys: [model, split, setting]
      - cutline.holds:
          name: classifier_limit_holds_by_its_bound
          arguments: {expression: '(status = ''holds'') = coalesce(case when setting in (''min_recall'',
              ''block_precision_floor'') then ci_lower >= limit_value - 1e-9 else ci_upper <= limit_value
              + 1e-9 end, false)'}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: setting, description: '{{ doc("classifier__setting") }}'}
      - {name: limit_value, description: '{{ doc("classifier__limit_value") }}'}
      - {name: estimate, description: '{{ doc("cutline__limit_estimate") }}'}
      - {name: ci_lower, description: '{{ doc("cutline__limit_bound") }}'}
      - {name: ci_upper, description: '{{ doc("cutline__limit_bound") }}'}
      - {name: status, description: '{{ doc("cutline__limit_status") }}'}
