models:
  - name: classifier__curves
    description: One row per model, split, segment and distinct score, and one at +infinity.
    data_tests:
      - cutline.fractions:
          name: curve_rates_are_fractions
          arguments:
            columns: [accuracy, f1, abs(mcc)]
            null_if: coalesce(least(tp + fp, tp + fn, tn + fp, tn + fn) = 0 or tp + fn is null, true)
      - cutline.holds:
          name: curve_rates_follow_the_counts
          arguments: {expression: 'coalesce(abs(recall - (tp) / nullif(tp + fn, 0)) < 1e-9, recall is
              null and coalesce(tp + fn, 0) = 0) and coalesce(abs(fpr - (fp) / nullif(fp + tn, 0)) < 1e-9,
              fpr is null and coalesce(fp + tn, 0) = 0) and coalesce(abs(precision - (tp) / nullif(tp
              + fp, 0)) < 1e-9, precision is null and coalesce(tp + fp, 0) = 0)'}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: threshold, description: Scores from here up are flagged.}
      - {name: tp, description: '{{ doc("classifier__count") }}'}
      - {name: fp, description: '{{ doc("classifier__count") }}'}
      - {name: fn, description: '{{ doc("classifier__count") }}'}
      - {name: tn, description: '{{ doc("classifier__count") }}'}
      - {name: accuracy, description: '{{ doc("classifier__rate") }}'}
      - {name: precision, description: '{{ doc("classifier__rate") }}'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: fpr, description: '{{ doc("classifier__rate") }}'}
      - {name: f1, description: '{{ doc("classifier__rate") }}'}
      - {name: mcc, description: '{{ doc("classifier__rate") }}'}

  - name: classifier__confusion
    description: One row per model, split, segment and value of `thresholds`.
    data_tests:
      - cutline.grain:
          name: confusion_grain
          arguments:
            keys: [model, split, segment, threshold]
      - cutline.never_falls:
          name: confusion_recall_never_falls
          arguments:
            column: recall
            as_falls: threshold
            keys: [model, split, segment]
      - cutline.fractions:
          name: confusion_rates_are_fractions
          arguments:
            columns: [accuracy, baseline_accuracy, f1, f1_lower, f1_upper, abs(mcc)]
            null_if: coalesce(least(tp + fp, tp + fn, tn + fp, tn + fn) = 0 or tp + fn is null, true)
      - cutline.holds:
          name: confusion_rates_follow_the_counts
          arguments: {expression: '(tp is null) = (unknown_flagged > 0) and (fn is null) = (unknown_passed
              > 0) and coalesce(abs(recall - (tp) / nullif(tp + fn, 0)) < 1e-9, recall is null and coalesce(tp
              + fn, 0) = 0) and coalesce(abs(fpr - (fp) / nullif(fp + tn, 0)) < 1e-9, fpr is null and
              coalesce(fp + tn, 0) = 0) and coalesce(abs(precision - (tp) / nullif(tp + fp, 0)) < 1e-9,
              precision is null and coalesce(tp + fp, 0) = 0)'}
      - cutline.holds:
          name: confusion_intervals_hold_their_rates
          arguments: {expression: (accuracy is null or accuracy between accuracy_lower - 1e-9 and accuracy_upper
              + 1e-9) and (precision is null or precision between precision_lower - 1e-9 and precision_upper
              + 1e-9) and (recall is null or recall between recall_lower - 1e-9 and recall_upper + 1e-9)
              and (fpr is null or fpr between fpr_lower - 1e-9 and fpr_upper + 1e-9) and (f1 is null or
              f1 between f1_lower - 1e-9 and f1_upper + 1e-9)}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: threshold, description: '{{ doc("classifier__threshold") }}'}
      - {name: tp, description: '{{ doc("classifier__count") }}'}
      - {name: fp, description: '{{ doc("classifier__count") }}'}
      - {name: fn, description: '{{ doc("classifier__count") }}'}
      - {name: tn, description: '{{ doc("classifier__count") }}'}
      - {name: baseline_accuracy, description: '{{ doc("classifier__rate") }}'}
      - {name: accuracy, description: '{{ doc("classifier__rate") }}'}
      - {name: accuracy_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: accuracy_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: precision, description: '{{ doc("classifier__rate") }}'}
      - {name: precision_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: precision_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: recall_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: recall_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: fpr, description: '{{ doc("classifier__rate") }}'}
      - {name: fpr_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: fpr_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: f1, description: '{{ doc("classifier__rate") }}'}
      - {name: f1_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: f1_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: mcc, description: '{{ doc("classifier__rate") }}'}
      - {name: unknown_flagged, description: 'The weight of events whose action has no labels, on
          each side of the threshold.'}
      - {name: unknown_passed, description: 'The weight of events whose action has no labels, on
          each side of the threshold.'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}

  - name: classifier__prevalence
    description: >-
      One row per model, split, threshold and value of `prevalences`, with recall and FPR held as
      measured.
    data_tests:
      - cutline.grain:
          name: prevalence_grain
          arguments:
            keys: [model, split, threshold, prevalence]
      - cutline.fractions:
          name: prevalence_rates_are_fractions
          arguments:
            columns: [precision, false_positives_per_10k / 10000]
            null_if: coalesce(recall + fpr, 0) = 0
      - cutline.holds:
          name: prevalence_follows_the_rates
          arguments: {expression: 'coalesce(abs(precision - (recall * prevalence) / nullif(recall * prevalence
              + fpr * (1 - prevalence), 0)) < 1e-9, precision is null and coalesce(recall * prevalence
              + fpr * (1 - prevalence), 0) = 0)'}
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: threshold, description: '{{ doc("classifier__threshold") }}'}
      - {name: prevalence, description: '{{ doc("classifier__prevalence") }}'}
      - {name: precision, description: '{{ doc("classifier__rate") }}'}
      - {name: precision_lower, description: '{{ doc("cutline__interval_end") }}'}
      - {name: precision_upper, description: '{{ doc("cutline__interval_end") }}'}
      - {name: false_positives_per_10k, description: 'Flagged negatives among 10,000 events.'}
      - {name: recall, description: '{{ doc("classifier__recall") }}'}
      - {name: fpr, description: '{{ doc("classifier__rate") }}'}
      - {name: assumption, description: A sentence to show beside the figures.}
