models:
  - name: classifier__verdict
    description: 'One row: the first of `classifier__models`, and what to deploy. Thresholds are NULL
      unless it holds or is unconfirmed.'
    data_tests: []
    columns:
      - {name: status, description: '`holds`, `unconfirmed`, `no_decision` or `broken`.'}
      - {name: reason, description: 'Why, in words.'}
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'Where the figures are from: `test`, else `backtest`, else the split
          of the choice. NULL with no policy.'}
      - {name: review_threshold, description: 'As in `classifier__thresholds`, for segment `(all)`.'}
      - {name: block_threshold, description: The same for blocks.}
      - {name: comparison, description: '`>=` or `>`; with `score_direction: lower`, `<=` or `<`.'}
      - {name: review_priority, description: 'With amounts, an event is reviewed when probability * (miss_cost
          + miss_per_amount * amount) is at least this. Else NULL.'}
      - {name: thresholds_by, description: '`segment` if each segment has thresholds of its own, else
          `none`.'}
      - {name: recall, description: Recall there.}
      - {name: recall_lower, description: Lower end of its interval.}
      - {name: recall_upper, description: Upper end.}
      - {name: block_precision, description: Block precision there.}
      - {name: reviews_per_day, description: Mean daily reviews there.}
      - {name: cost_per_day, description: Daily cost there.}
      - {name: first_day, description: 'The date of the earliest `event_at`, in any split.'}
      - {name: last_day, description: That of the latest.}

  - name: classifier__models
    description: One row per model, with the status of its policy.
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
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: place, description: 'From 1, by the cost per event of its policy where that was chosen.'}
      - {name: status, description: '`holds`, `unconfirmed`, `no_decision` or `broken`.'}
      - {name: reason, description: 'Why, in words.'}
      - {name: split, description: 'Where the figures are from: `test`, else `backtest`, else the split
          of the choice. NULL with no policy.'}
      - {name: n_days, description: Its days with events.}
      - {name: is_dated, description: Whether they are real dates.}
      - {name: recall, description: Recall there.}
      - {name: recall_lower, description: Lower end of its interval.}
      - {name: recall_upper, description: Upper end.}
      - {name: block_precision, description: Block precision there.}
      - {name: reviews_per_day, description: Mean daily reviews there.}
      - {name: cost_per_day, description: Daily cost there.}

  - name: classifier__thresholds
    description: One row per model with a policy, and segment with thresholds of its own. `(all)` serves
      every other segment.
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
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: segment, description: 'The segment, or `(all)`.'}
      - {name: status, description: The model's status. Deploy only `holds` or `unconfirmed`.}
      - {name: is_offered, description: 'Whether new rows get an action: the policy was feasible, and
          no labelled split broke it.'}
      - {name: review_threshold, description: 'Review from this score, in your units. Equal to the block
          threshold when the score alone sends none.'}
      - {name: block_threshold, description: Block from this score. Infinite when none is blocked.}
      - {name: comparison, description: '`>=` or `>`; with `score_direction: lower`, `<=` or `<`.'}
      - {name: review_priority, description: 'With amounts, an event is reviewed when probability * (miss_cost
          + miss_per_amount * amount) is at least this. Else NULL.'}
      - {name: miss_cost, description: '`costs.miss`.'}
      - {name: miss_per_amount, description: '`costs.miss_per_amount`.'}
      - {name: score_sign, description: '-1 with `score_direction: lower`, else 1.'}
      - {name: review_cut, description: 'The review threshold for a program: score_sign * score >= this.'}
      - {name: block_cut, description: The same for blocks.}

  - name: classifier__probability_map
    description: 'One row per model, segment and range of score_sign * score: the chosen calibrator. A
      model with none has no rows.'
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
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: segment, description: As in `classifier__thresholds`.}
      - {name: calibrator, description: '`none`, `platt`, `isotonic`, or `risk_bands` where the policy
          uses amounts or segments.'}
      - {name: lower_score, description: 'The start of the range, included.'}
      - {name: upper_score, description: 'Its end, excluded.'}
      - {name: lower_value, description: The probability at the start. It runs straight to the end. NULL
          for `platt`.}
      - {name: upper_value, description: The probability at the end.}
      - {name: slope, description: 'For `platt`, the probability is sigmoid(slope * x + intercept).'}
      - {name: intercept, description: See `slope`.}
      - {name: takes_logit, description: 'Whether x is the logit of the score, clipped to [1e-6, 1 - 1e-6],
          and not the score.'}

  - name: classifier__limit_checks
    description: One row per model, split and limit that applies to its policy. Only the capacity and
      the wait are checked on `new`.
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
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, `(all)`, or `backtest`: every fold under the policy chosen
          without it.'}
      - {name: setting, description: '`review_capacity`, `max_wait_days`, `block_precision_floor` or `min_recall`.'}
      - {name: limit_value, description: 'Its value; for a capacity, the week''s mean.'}
      - {name: estimate, description: What was measured. NULL without the labels or blocks for it.}
      - {name: ci_lower, description: One-sided lower limit at `confidence`.}
      - {name: ci_upper, description: One-sided upper limit.}
      - {name: status, description: '`holds` if the limits are on the right side, `broken` if on the wrong
          one, else `unconfirmed`.'}
