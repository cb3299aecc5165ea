models:
  - name: cutline__threshold_counts
    description: >
      One row for each distinct score, and one at +infinity. A table function:
      `from threshold_counts('t')` reads `score`, `label` and, if there is one, `weight` of the table t.
    columns:
      - {name: threshold, description: An event is flagged when its score is at least this.}
      - &tp {name: tp, description: Weight of the flagged positives.}
      - &fp {name: fp, description: Weight of the flagged negatives.}
      - &fn {name: fn, description: Weight of the positives that are not flagged.}
      - &tn {name: tn, description: Weight of the negatives that are not flagged.}
      - &accuracy {name: accuracy, description: (tp + tn) over the total.}
      - &precision {name: precision, description: tp / (tp + fp).}
      - &recall {name: recall, description: tp / (tp + fn).}
      - &fpr {name: fpr, description: fp / (fp + tn).}
      - &f1 {name: f1, description: 2 tp / (2 tp + fp + fn).}
      - &mcc {name: mcc, description: "Matthews correlation, from -1 to 1."}

  - name: cutline__confusion_at
    description: >
      One row for the whole table. A table function: `from confusion_at('t', 0.5)`, optionally with
      `comparison := '>'`.
    columns:
      - {name: threshold, description: The threshold given.}
      - *tp
      - *fp
      - *fn
      - *tn
      - *accuracy
      - *precision
      - *recall
      - *fpr
      - *f1
      - *mcc

  - name: cutline__ranking_metrics
    description: >
      One row for the whole table. A table function: `from ranking_metrics('t')`, optionally with
      `prior := 0.01` for min_dcf. All are NULL unless both classes occur.
    columns:
      - {name: roc_auc, description: Area under the ROC curve. A tie counts as a half.}
      - {name: average_precision, description: Step sum under the precision-recall curve.}
      - {name: eer, description: Equal error rate.}
      - {name: min_dcf, description: Least normalised detection cost.}

  - name: cutline__bootstrap_metrics
    description: >
      One row for each metric. A table function that needs the Python UDFs:
      `from bootstrap_metrics('t')`, optionally with `seed :=`, `n_replicates :=` and `confidence :=`.
      It resamples by `account_id`, or by row where there is none.
    columns:
      - {name: metric, description: roc_auc or average_precision.}
      - {name: estimate, description: The metric on the whole table.}
      - {name: ci_lower, description: Lower end of the interval. NULL with only one account.}
      - {name: ci_upper, description: Upper end of that interval.}
      - {name: n_undefined_replicates, description: Replicates left out because they lacked a class.}

  - name: cutline__threshold_counts_by_kernel
    description: What `threshold_counts` runs where the Python UDFs are loaded.

  - name: cutline__ranking_metrics_by_kernel
    description: What `ranking_metrics` runs where the Python UDFs are loaded.
