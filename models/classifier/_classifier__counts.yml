models:
  - name: classifier__curves
    description: 'One row for each model, split, segment and distinct score, and one at +infinity, where
      nothing is flagged. Counts are weighted. One that an action with no labels could change is NULL.

      '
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
      - {name: model, description: The model that gave the scores.}
      - {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: segment, description: 'The segment, or `(all)` for the total.'}
      - {name: threshold, description: An event is flagged when its score is at least this.}
      - {name: tp, description: Weight of the flagged positives.}
      - {name: fp, description: Weight of the flagged negatives.}
      - {name: fn, description: Weight of the positives that are not flagged.}
      - {name: tn, description: Weight of the negatives that are not flagged.}
      - {name: accuracy, description: (tp + tn) over the total.}
      - {name: precision, description: tp / (tp + fp); NULL when nothing is flagged.}
      - {name: recall, description: tp / (tp + fn); NULL without positives.}
      - {name: fpr, description: 'False positive rate, fp / (fp + tn); NULL without negatives.'}
      - {name: f1, description: 2 tp / (2 tp + fp + fn).}
      - {name: mcc, description: 'Matthews correlation, from -1 to 1; NULL when a margin is 0.'}

  - name: classifier__confusion
    description: One row for each model, split, segment and value of `thresholds`; `classifier__actions`
      has the chosen policy's counts. Where an action with no labels leaves a rate NULL, its worst and
      best case stand in place of the interval.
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
      - {name: model, description: The model that gave the scores.}
      - {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: segment, description: 'The segment, or `(all)` for the total.'}
      - {name: threshold, description: 'One of `thresholds`, applied with `comparison`.'}
      - {name: tp, description: Weight of the flagged positives.}
      - {name: fp, description: Weight of the flagged negatives.}
      - {name: fn, description: Weight of the positives that are not flagged.}
      - {name: tn, description: Weight of the negatives that are not flagged.}
      - {name: baseline_accuracy, description: The accuracy of flagging nothing. Read accuracy against
          it.}
      - {name: accuracy, description: (tp + tn) over the total.}
      - {name: accuracy_lower, description: Lower end for accuracy.}
      - {name: accuracy_upper, description: Upper end for accuracy.}
      - {name: precision, description: tp / (tp + fp); NULL when nothing is flagged.}
      - {name: precision_lower, description: Lower end for precision.}
      - {name: precision_upper, description: Upper end for precision.}
      - {name: recall, description: tp / (tp + fn); NULL without positives.}
      - {name: recall_lower, description: Lower end for recall.}
      - {name: recall_upper, description: Upper end for recall.}
      - {name: fpr, description: 'False positive rate, fp / (fp + tn); NULL without negatives.'}
      - {name: fpr_lower, description: Lower end for the false positive rate.}
      - {name: fpr_upper, description: Upper end for the false positive rate.}
      - {name: f1, description: 2 tp / (2 tp + fp + fn).}
      - {name: f1_lower, description: Lower end for F1.}
      - {name: f1_upper, description: Upper end for F1.}
      - {name: mcc, description: 'Matthews correlation, from -1 to 1; NULL when a margin is 0.'}
      - {name: unknown_flagged, description: Weight of the flagged events whose action has no labels.}
      - {name: unknown_passed, description: Weight of the other events whose action has no labels.}
      - {name: n_events, description: 'Rows behind the counts, whatever their weight.'}

  - name: classifier__prevalence
    description: 'One row for each model, split, value of `thresholds` and value of `prevalences`: what
      the threshold would give if positives were that common, and recall and FPR stayed as they are.

      '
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
      - {name: model, description: The model that gave the scores.}
      - {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: threshold, description: 'One of `thresholds`, applied with `comparison`.'}
      - {name: prevalence, description: The supposed share of positives.}
      - {name: precision, description: Precision at that prevalence.}
      - {name: precision_lower, description: The same from the lower end of recall and the upper end of
          FPR.}
      - {name: precision_upper, description: The same from the upper end of recall and the lower end of
          FPR.}
      - {name: false_positives_per_10k, description: 'Flagged negatives among 10,000 events of both classes.'}
      - {name: recall, description: 'The measured recall, held fixed.'}
      - {name: fpr, description: 'The measured false positive rate, held fixed.'}
      - {name: assumption, description: 'What the figures rest on, as a sentence to show beside them.'}
