models:
  - name: classifier__curves
    description: >
      One row for each model, split, segment and distinct score, and one at +infinity, where nothing is
      flagged. Counts are weighted. One that an action with no labels could change is NULL.
    data_tests:
      - cutline.grain:
          name: curves_grain
          arguments: {keys: [model, split, segment, threshold]}
      - cutline.lax_fractions:
          name: curve_rates_are_fractions
          arguments: {columns: [accuracy, precision, recall, fpr, f1, abs(mcc)]}
      - cutline.never_falls:
          name: curve_recall_never_falls
          arguments: {column: recall, as_falls: threshold, keys: [model, split, segment]}
    columns:
      - &model {name: model, description: The model that gave the scores.}
      - &split {name: split, description: The split. Rows of split `new` are not evaluated.}
      - &segment {name: segment, description: "The segment, or `(all)` for the total."}
      - {name: threshold, description: An event is flagged when its score is at least this.}
      - &tp {name: tp, description: Weight of the flagged positives.}
      - &fp {name: fp, description: Weight of the flagged negatives.}
      - &fn {name: fn, description: Weight of the positives that are not flagged.}
      - &tn {name: tn, description: Weight of the negatives that are not flagged.}
      - &accuracy {name: accuracy, description: (tp + tn) over the total.}
      - &precision {name: precision, description: "tp / (tp + fp); NULL when nothing is flagged."}
      - &recall {name: recall, description: "tp / (tp + fn); NULL without positives."}
      - &fpr {name: fpr, description: "False positive rate, fp / (fp + tn); NULL without negatives."}
      - &f1 {name: f1, description: 2 tp / (2 tp + fp + fn).}
      - &mcc {name: mcc, description: "Matthews correlation, from -1 to 1; NULL when a margin is 0."}

  - name: classifier__confusion
    description: >
      One row for each model, split, segment and value of `thresholds`. A rate's interval spans the
      cluster bootstrap's and Korn and Graubard's. Where an action with no labels leaves a rate NULL,
      its worst and best case stand in place of the interval.
    data_tests:
      - cutline.grain:
          name: confusion_grain
          arguments: {keys: [model, split, segment, threshold]}
      - cutline.lax_fractions:
          name: confusion_rates_are_fractions
          arguments:
            columns: [
              baseline_accuracy, accuracy, accuracy_lower, accuracy_upper, precision, precision_lower,
              precision_upper, recall, recall_lower, recall_upper, fpr, fpr_lower, fpr_upper, f1, f1_lower,
              f1_upper, abs(mcc)
            ]
      - cutline.never_falls:
          name: confusion_recall_never_falls
          arguments: {column: recall, as_falls: threshold, keys: [model, split, segment]}
      - cutline.lax_holds:
          name: confusion_intervals_hold_their_rates
          arguments:
            expression: >
              accuracy between accuracy_lower - 1e-9 and accuracy_upper + 1e-9
              and precision between precision_lower - 1e-9 and precision_upper + 1e-9
              and recall between recall_lower - 1e-9 and recall_upper + 1e-9
              and fpr between fpr_lower - 1e-9 and fpr_upper + 1e-9
              and f1 between f1_lower - 1e-9 and f1_upper + 1e-9
    columns:
      - *model
      - *split
      - *segment
      - &threshold {name: threshold, description: "One of `thresholds`, applied with `comparison`."}
      - *tp
      - *fp
      - *fn
      - *tn
      - {name: baseline_accuracy, description: The accuracy of flagging nothing. Read accuracy against it.}
      - *accuracy
      - {name: accuracy_lower, description: Lower end for accuracy.}
      - {name: accuracy_upper, description: Upper end for accuracy.}
      - *precision
      - {name: precision_lower, description: Lower end for precision.}
      - {name: precision_upper, description: Upper end for precision.}
      - *recall
      - {name: recall_lower, description: Lower end for recall.}
      - {name: recall_upper, description: Upper end for recall.}
      - *fpr
      - {name: fpr_lower, description: Lower end for the false positive rate.}
      - {name: fpr_upper, description: Upper end for the false positive rate.}
      - *f1
      - {name: f1_lower, description: Lower end for F1.}
      - {name: f1_upper, description: Upper end for F1.}
      - *mcc
      - {name: unknown_flagged, description: Weight of the flagged events whose action has no labels.}
      - {name: unknown_passed, description: Weight of the other events whose action has no labels.}
      - {name: n_events, description: "Rows behind the counts, whatever their weight."}

  - name: classifier__prevalence
    description: >
      One row for each model, split, value of `thresholds` and value of `prevalences`: what the
      threshold would give if positives were that common, and recall and FPR stayed as they are.
    data_tests:
      - cutline.grain:
          name: prevalence_grain
          arguments: {keys: [model, split, threshold, prevalence]}
      - cutline.lax_fractions:
          name: prevalence_rates_are_fractions
          arguments: {columns: [precision, precision_lower, precision_upper, false_positives_per_10k / 10000]}
    columns:
      - *model
      - *split
      - *threshold
      - {name: prevalence, description: The supposed share of positives.}
      - {name: precision, description: Precision at that prevalence.}
      - {name: precision_lower, description: The same from the lower end of recall and the upper end of FPR.}
      - {name: precision_upper, description: The same from the upper end of recall and the lower end of FPR.}
      - {name: false_positives_per_10k, description: "Flagged negatives among 10,000 events of both classes."}
      - {name: recall, description: "The measured recall, held fixed."}
      - {name: fpr, description: "The measured false positive rate, held fixed."}
      - {name: assumption, description: "What the figures rest on, as a sentence to show beside them."}
