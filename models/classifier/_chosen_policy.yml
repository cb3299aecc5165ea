models:
  - name: classifier__policy_segments
    description: One row per model, split and segment, for the chosen policy, or the nearest supplied
      one. Counts leave out events too young for their labels. Where a rate is NULL because an action
      has no labels, its limits are worst-case and best-case bounds.
    data_tests:
      - cutline.grain:
          name: classifier__policy_segments_grain
          arguments:
            keys: [model, split, segment]
      - cutline.holds:
          name: classifier__policy_segments_fractions
          arguments: {expression: '(recall is null or recall between recall_lower - 1e-9 and recall_upper
              + 1e-9) and (block_precision is null or block_precision between block_precision_lower -
              1e-9 and block_precision_upper + 1e-9) and coalesce(recall_upper, 0) <= 1'}
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, `(all)`, or `backtest`: every fold under the policy chosen
          without it.'}
      - {name: segment, description: 'The segment, or `(all)` for the total.'}
      - {name: review_threshold, description: Scores from here up to the block threshold are reviewed.
          NULL on the backtest.}
      - {name: block_threshold, description: Scores from here up are blocked. Infinity when the threshold
          blocks none.}
      - {name: n_events, description: 'Rows, labelled or not.'}
      - {name: passed, description: 'Events passed, overflow included.'}
      - {name: reviewed, description: Events reviewed.}
      - {name: blocked, description: 'Events blocked, overflow included.'}
      - {name: missed, description: Positives passed.}
      - {name: false_blocks, description: Negatives blocked.}
      - {name: reviews_per_day, description: Mean daily arrivals for review.}
      - {name: cost, description: 'Misses, false blocks and reviews, priced by `costs`.'}
      - {name: recall, description: Share of positives that are blocked or reviewed.}
      - {name: recall_lower, description: Lower end of its two-sided interval.}
      - {name: recall_upper, description: Upper end of its two-sided interval.}
      - {name: block_precision, description: Share of positives among the blocked events.}
      - {name: block_precision_lower, description: Lower end of its two-sided interval; the search uses
          a one-sided limit.}
      - {name: block_precision_upper, description: Upper end of its two-sided interval.}
      - {name: cost_per_day, description: The cost of a whole day of traffic.}
      - {name: n_positives, description: Rows labelled positive.}
      - {name: is_thin, description: Whether they are under 30.}

  - name: classifier__queue
    description: One row per model, split and day that has events, for the chosen policy, scaled to the
      whole traffic of the day.
    data_tests:
      - cutline.grain:
          name: classifier__queue_grain
          arguments:
            keys: [model, split, day]
      - cutline.holds:
          name: classifier_queue_keeps_capacity
          arguments: {expression: 'reviewed <= coalesce(review_capacity, reviewed) + 1e-9 and least(arrived,
              reviewed, overflowed, backlog) >= 0'}
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, `new` included, `(all)` or `backtest`.'}
      - {name: day, description: 'The local date as `YYYY-MM-DD` text, or `(all)` without `event_at`.'}
      - {name: day_number, description: 'The day''s place in the split, from 1.'}
      - {name: arrived, description: Events that the thresholds send to review.}
      - {name: reviewed, description: 'Reviews done, backlog included.'}
      - {name: overflowed, description: 'The day''s arrivals above the capacity. They wait, pass or are
          blocked, by `overflow`.

          '}
      - {name: backlog, description: Events waiting at the end of the day.}
      - {name: wait_days, description: Days until that backlog has been reviewed.}
      - {name: review_capacity, description: 'The day''s capacity, or NULL.'}

  - name: classifier__decisions
    description: One row per model, event and segment of split `new`.
    data_tests:
      - cutline.grain:
          name: classifier__decisions_grain
          arguments:
            keys: [model, event_id, segment]
      - cutline.fractions:
          name: classifier__decisions_fractions
          arguments:
            columns: ['coalesce(probability,0)']
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: event_id, description: The event.}
      - {name: segment, description: 'The row''s segment, or `(all)`.'}
      - {name: score, description: The score as given.}
      - {name: action, description: 'What the thresholds say, before any overflow: `pass`, `review` or
          `block`. NULL when no policy is offered.'}
      - {name: probability, description: From `classifier__probability_map`. NULL when it has no rows
          for the model.}

  - name: classifier__actions
    description: 'One row per model, split, segment and action of the chosen policy, overflow included:
      its confusion matrix.'
    data_tests:
      - cutline.grain:
          name: classifier__actions_grain
          arguments:
            keys: [model, split, segment, action]
      - cutline.holds:
          name: classifier_action_shares_follow_the_counts
          arguments: {expression: 'coalesce(abs(positive_share - (positives) / nullif(positives + negatives,
              0)) < 1e-9, positive_share is null and coalesce(positives + negatives, 0) = 0)'}
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, `new` included, `(all)` or `backtest`.'}
      - {name: segment, description: 'The segment, or `(all)` for the total.'}
      - {name: action, description: '`pass`, `review` or `block`.'}
      - {name: n_events, description: 'Events, weighted.'}
      - {name: positives, description: 'Positives among them. NULL on `new`, and where an action has no
          labels.'}
      - {name: negatives, description: The same for negatives.}
      - {name: positive_share, description: Positives over both.}
      - {name: amount, description: 'Their total amount, or NULL.'}

  - name: classifier__policy_prevalence
    description: 'One row per model, split and factor: the chosen policy if positives were so many times
      as common, and each class kept its shares of the actions.'
    data_tests:
      - cutline.grain:
          name: classifier__policy_prevalence_grain
          arguments:
            keys: [model, split, factor]
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, `(all)`, or `backtest`: every fold under the policy chosen
          without it.'}
      - {name: factor, description: '0.1, 1 or 10, while the prevalence stays under 1.'}
      - {name: prevalence, description: The supposed share of positives.}
      - {name: precision, description: Share of positives among reviews and blocks.}
      - {name: precision_lower, description: The same from the lower end of recall and the upper end of
          FPR.}
      - {name: precision_upper, description: The same from the other ends.}
      - {name: block_precision, description: Share of positives among blocks.}
      - {name: reviews_per_day, description: Mean daily reviews.}
      - {name: missed_per_day, description: Positives passed a day.}
      - {name: false_blocks_per_day, description: Negatives blocked a day.}

  - name: classifier__backtest
    description: 'One row per model with no test split, and fold: the policy chosen without the fold,
      measured on it. Figures are NULL where none was feasible.'
    data_tests:
      - cutline.grain:
          name: classifier__backtest_grain
          arguments:
            keys: [model, fold]
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: fold, description: 1 to 5. A forward backtest starts at 2.}
      - {name: kind, description: '`forward` in time, or folds of `accounts`.'}
      - {name: review_threshold, description: As in `classifier__policies`.}
      - {name: block_threshold, description: The same for blocks.}
      - {name: first_day, description: The fold's first date.}
      - {name: last_day, description: Its last.}
      - {name: n_events, description: Its rows.}
      - {name: positives, description: 'Its positives, weighted.'}
      - {name: recall, description: Recall on it.}
      - {name: block_precision, description: Block precision on it.}
      - {name: reviews_per_day, description: 'Mean daily reviews, scaled to the whole traffic.'}
      - {name: cost_per_day, description: 'Daily cost, likewise.'}
