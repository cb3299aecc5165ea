models:
  - {name: int_classifier__compared_events, description: One row per event of a split with several models.}

  - name: int_classifier__confusion_sums
    description: One row per group, rate and threshold, with its sums over clusters.
    data_tests:
      - cutline.grain:
          name: int_classifier__confusion_sums_grain
          arguments:
            keys: [group_id, rate, cut]

  - name: int_classifier__confusion_limits
    description: One row per group and threshold, with the counts and intervals of its labelled events.

  - name: int_classifier__differences
    description: One row per split, ordered pair of models and metric, with its paired interval.
    data_tests:
      - cutline.grain:
          name: int_classifier__differences_grain
          arguments:
            keys: [split, model, baseline, metric]
  - {name: int_classifier__memberships, description: 'One row per model, split, segment and group that it is in.'}
  - {name: int_classifier__group_bins, description: 'One row per group and bin of the score, with its sums.'}
  - {name: int_classifier__group_events, description: One row per group and event in it.}

  - name: int_classifier__groups
    description: One row per model, split and segment or total.
    data_tests:
      - cutline.grain:
          name: int_classifier__groups_grain
          arguments:
            keys: [group_id]

  - name: int_classifier__groups_resampled
    description: One row per group and metric, with its estimate and bootstrap replicates.
    data_tests:
      - cutline.grain:
          name: int_classifier__groups_resampled_grain
          arguments:
            keys: [group_id, metric]

  - name: int_classifier__metric_bounds
    description: One row per group with unknown labels, and metric.
    data_tests:
      - cutline.grain:
          name: int_classifier__metric_bounds_grain
          arguments:
            keys: [group_id, metric]
  - {name: int_classifier__score_bands, description: 'One row per group, cluster, class and highest threshold
      cleared.'}

  - name: int_classifier__splits_aligned
    description: One row per split with several models, saying whether they share their draws.
    data_tests:
      - cutline.grain:
          name: int_classifier__splits_aligned_grain
          arguments:
            keys: [split]
  - name: int_classifier__threshold_counts
    description: One row per group and distinct score. `classifier__curves` is a view of it.
    data_tests:
      - cutline.never_falls:
          name: curve_recall_never_falls
          arguments: {column: 'tp / nullif(tp + fn, 0)', as_falls: threshold, keys: [group_id]}
  - name: int_classifier__common_events
    description: One row per model, event and set of events that it shares, in splits whose models differ.
  - name: int_classifier__common_counts
    description: One row per model, shared set of events and distinct score.
  - name: int_classifier__common_resampled
    description: One row per model, shared set of events and metric.
