models:
  - name: classifier__policy_segments
    description: >-
      One row per model, split and segment, for the chosen policy or the nearest supplied one.
      Counts leave out events too young for their labels.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}
      - {name: passed, description: '{{ doc("classifier__outcome") }}'}
      - {name: reviewed, description: '{{ doc("classifier__outcome") }}'}
      - {name: blocked, description: '{{ doc("classifier__outcome") }}'}
      - {name: missed, description: '{{ doc("classifier__missed") }}'}
      - {name: false_blocks, description: '{{ doc("classifier__false_blocks") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: cost, description: '{{ doc("classifier__cost") }}'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: recall_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: recall_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: block_precision_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: block_precision_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}
      - {name: n_positives, description: '{{ doc("classifier__n_positives") }}'}
      - {name: is_thin, description: Whether it has under 30 positives.}

  - name: classifier__queue
    description: >-
      One row per model, split and day under the chosen policy, scaled to the day's whole traffic.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: day, description: 'The date as `YYYY-MM-DD`, and its place in the split from 1.'}
      - {name: day_number, description: 'The date as `YYYY-MM-DD`, and its place in the split from
          1.'}
      - {name: arrived, description: 'The day''s events sent to review, its reviews done, and its
          arrivals above the capacity.'}
      - {name: reviewed, description: 'The day''s events sent to review, its reviews done, and its
          arrivals above the capacity.'}
      - {name: overflowed, description: 'The day''s events sent to review, its reviews done, and
          its arrivals above the capacity.'}
      - {name: backlog, description: 'Events waiting at the day''s end, and the days that they
          take.'}
      - {name: wait_days, description: 'Events waiting at the day''s end, and the days that they
          take.'}
      - {name: review_capacity, description: The day's capacity.}

  - name: classifier__decisions
    description: >-
      One row per model, event and segment of split `new`. The action is before overflow, and NULL
      when no policy is offered.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: event_id, description: As in the input.}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: score, description: As in the input.}
      - {name: action, description: '{{ doc("classifier__action") }}'}
      - {name: probability, description: 'The value of `classifier__probability_map`, if the model
          has one.'}

  - name: classifier__actions
    description: >-
      One row per model, split, segment and action of the chosen policy, after overflow: its
      confusion matrix.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: action, description: '{{ doc("classifier__action") }}'}
      - {name: n_events, description: Weighted counts. The classes are NULL where there are no
          labels.}
      - {name: positives, description: Weighted counts. The classes are NULL where there are no
          labels.}
      - {name: negatives, description: Weighted counts. The classes are NULL where there are no
          labels.}
      - {name: positive_share, description: Positives over both classes.}
      - {name: amount, description: The events' total amount.}

  - name: classifier__policy_prevalence
    description: >-
      One row per model, split and factor: the chosen policy if positives were so many times as
      common. Precision is among reviews and blocks.
    data_tests:
      - cutline.grain:
          name: classifier__policy_prevalence_grain
          arguments:
            keys: [model, split, factor]
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: factor, description: '0.1, 1 or 10.'}
      - {name: prevalence, description: '{{ doc("classifier__prevalence") }}'}
      - {name: precision, description: '{{ doc("classifier__rate") }}'}
      - {name: precision_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: precision_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: missed_per_day, description: 'Positives passed, or negatives blocked, in a day.'}
      - {name: false_blocks_per_day, description: 'Positives passed, or negatives blocked, in a
          day.'}

  - name: classifier__backtest
    description: >-
      One row per fold of a model with no test split: the policy chosen without the fold, measured
      on it. Figures are NULL where none was feasible.
    data_tests:
      - cutline.grain:
          name: classifier__backtest_grain
          arguments:
            keys: [model, fold]
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: fold, description: 1 to 5; a forward backtest starts at 2.}
      - {name: kind, description: '`forward` in time, or folds of `accounts`.'}
      - {name: review_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: block_threshold, description: '{{ doc("classifier__thresholds") }}'}
      - {name: first_day, description: '{{ doc("classifier__days") }}'}
      - {name: last_day, description: '{{ doc("classifier__days") }}'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}
      - {name: positives, description: 'Its positives, weighted.'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: block_precision, description: '{{ doc("classifier__block_precision") }}'}
      - {name: reviews_per_day, description: '{{ doc("classifier__reviews_per_day") }}'}
      - {name: cost_per_day, description: '{{ doc("classifier__cost") }}'}
