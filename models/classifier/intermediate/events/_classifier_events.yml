models:
  - {name: int_classifier__events, description: 'One row per input row of positive weight. `weight` is
      for metrics. `arrivals` is the traffic that the row stands for in a queue, and `traffic_weight`
      the traffic that its label stands for. `is_unknown` marks an unlabelled row that no labelled row
      stands for.'}
  - {name: int_classifier__maturity, description: 'One row: when the labels were read, and how old an
      event must be for its label to count.'}
  - {name: int_classifier__rows, description: 'One row per input row, with the label of an immature or
      new one blanked.'}

  - name: int_classifier__rows_counted
    description: One row per model, split, segment and action, with counts of its input rows.
    data_tests:
      - cutline.grain:
          name: int_classifier__rows_counted_grain
          arguments:
            keys: [model, split, segment, action]

  - name: int_classifier__shared_events
    description: One row per model and event that has no account and lies in several segments.
    data_tests:
      - cutline.grain:
          name: int_classifier__shared_events_grain
          arguments:
            keys: [model, event_id]

  - name: int_classifier__strata
    description: One row per model, evaluated split, segment and action, with the treatment of its blank
      labels.
    data_tests:
      - cutline.grain:
          name: int_classifier__strata_grain
          arguments:
            keys: [model, split, segment, action]
