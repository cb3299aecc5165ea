models:
  - name: classifier__policy_segments
    description: >
      One row per model, split and segment, for the chosen policy. Segments share the thresholds
      and the queue. Where a rate is NULL because an action has no labels, its limits are
      worst-case and best-case bounds.
    data_tests:
      - cutline.grain:
          name: classifier__policy_segments_grain
          arguments:
            keys: [model, split, segment]
      - cutline.lax_fractions:
          name: classifier__policy_segments_fractions
          arguments:
            columns:
              - recall
              - recall_lower
              - recall_upper
              - block_precision
              - block_precision_lower
              - block_precision_upper
    columns:
      - name: model
        description: The model, or `(all)`.
      - name: split
        description: The split, or `(all)`.
      - name: segment
        description: The segment, or `(all)` for the total.
      - name: review_threshold
        description: >
          Scores from here up to the block threshold are reviewed. Equal to it when none are.
      - name: block_threshold
        description: Scores from here up are blocked. Infinity when the threshold blocks none.
      - name: n_events
        description: Rows, labelled or not.
      - name: passed
        description: Events passed, overflow included.
      - name: reviewed
        description: Events reviewed.
      - name: blocked
        description: Events blocked, overflow included.
      - name: missed
        description: Positives passed.
      - name: false_blocks
        description: Negatives blocked.
      - name: reviews_per_day
        description: Mean daily arrivals for review.
      - name: cost
        description: Misses, false blocks and reviews, priced by `costs`.
      - name: recall
        description: Share of positives that are blocked or reviewed.
      - name: recall_lower
        description: Lower end of its two-sided interval.
      - name: recall_upper
        description: Upper end of its two-sided interval.
      - name: block_precision
        description: Share of positives among the blocked events.
      - name: block_precision_lower
        description: Lower end of its two-sided interval; the search uses a one-sided limit.
      - name: block_precision_upper
        description: Upper end of its two-sided interval.

  - name: classifier__queue
    description: >
      One row per model, split and calendar day, for the chosen policy. Days with no events have a
      row.
    data_tests:
      - cutline.grain:
          name: classifier__queue_grain
          arguments:
            keys: [model, split, day]
      - cutline.lax_holds:
          name: classifier_queue_keeps_capacity
          arguments:
            expression: >
              reviewed <= review_capacity + 1e-9 and least(arrived, reviewed, overflowed, backlog)
              >= 0
    columns:
      - name: model
        description: The model, or `(all)`.
      - name: split
        description: The split, or `(all)`.
      - name: day
        description: The local date as `YYYY-MM-DD` text, or `(all)` without `event_at`.
      - name: day_number
        description: The day's place in the split, from 1.
      - name: arrived
        description: Events that the thresholds send to review.
      - name: reviewed
        description: Reviews done, backlog included.
      - name: overflowed
        description: >
          The day's arrivals above the capacity. They wait, pass or are blocked, by `overflow`.
      - name: backlog
        description: Events waiting at the end of the day.
      - name: wait_days
        description: Days until that backlog has been reviewed.
      - name: review_capacity
        description: The setting, or NULL.

  - name: classifier__decisions
    description: One row per model, event and segment of split `new`.
    data_tests:
      - cutline.grain:
          name: classifier__decisions_grain
          arguments:
            keys: [model, event_id, segment]
      - cutline.lax_fractions:
          name: classifier__decisions_fractions
          arguments:
            columns: [probability]
    columns:
      - name: model
        description: The model, or `(all)`.
      - name: event_id
        description: The event.
      - name: segment
        description: The row's segment, or `(all)`.
      - name: score
        description: The score as given.
      - name: action
        description: >
          What the chosen thresholds say, before any overflow: `pass`, `review` or `block`. NULL
          when no policy is chosen.
      - name: probability
        description: The score through the chosen calibrator. NULL when none is chosen.
