models:
  - name: classifier__metrics
    description: >
      One row for each model, split, segment and metric, with a cluster-bootstrap interval. Where an
      action has no labels the estimate is NULL, and bounds stand in place of the interval.
    data_tests:
      - cutline.grain:
          name: metrics_grain
          arguments: {keys: [model, split, segment, metric]}
      - cutline.lax_fractions:
          name: metrics_are_fractions
          arguments: {columns: [estimate, ci_lower, ci_upper]}
          config: {where: "metric <> 'log_loss'"}
    columns:
      - &model {name: model, description: The model that gave the scores.}
      - &split {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: segment, description: "The segment, or `(all)` for the total."}
      - &metric
        name: metric
        description: >
          roc_auc, average_precision, eer or min_dcf, which need both classes; or brier, log_loss or ece,
          which need scores in [0, 1].
      - {name: estimate, description: "The metric, or NULL where it is undefined."}
      - &ci_lower {name: ci_lower, description: Lower end of the interval. NULL if all replicates agree.}
      - &ci_upper {name: ci_upper, description: Upper end of the interval.}
      - &interval_kind
        name: interval_kind
        description: "`bootstrap`, or `bounds` for limits that hold however the missing labels fall."
      - {name: n_events, description: "Rows used, whatever their weight."}
      - &n_positives {name: n_positives, description: Those of them labelled positive.}
      - &n_clusters {name: n_clusters, description: "Units resampled: accounts, and events that have no account."}
      - {name: n_unknown, description: Rows whose action has no labels.}
      - &n_undefined {name: n_undefined_replicates, description: Replicates left out because the metric had no value in them.}

  - name: classifier__comparisons
    description: >
      One row for each model, other model, split and metric: their difference on the events that both
      scored, with both resampled by the same draws. Events are matched by event_id and segment.
    data_tests:
      - cutline.grain:
          name: comparisons_grain
          arguments: {keys: [model, baseline, split, metric]}
      - cutline.lax_holds:
          name: comparison_winner_has_an_interval_clear_of_zero
          arguments: {expression: "winner is null or coalesce(ci_lower > 0 or ci_upper < 0, false)"}
    columns:
      - *model
      - {name: baseline, description: The model that it is compared with. Each pair appears in both orders.}
      - *split
      - *metric
      - {name: estimate, description: The model's metric on the common events.}
      - {name: baseline_estimate, description: The baseline's metric on them.}
      - {name: difference, description: estimate - baseline_estimate.}
      - *ci_lower
      - *ci_upper
      - *interval_kind
      - name: winner
        description: >
          The better of the two, if the bootstrap interval excludes 0. No allowance is made for the number
          of comparisons.
      - {name: n_events, description: Rows common to the two models.}
      - *n_positives
      - *n_clusters
      - *n_undefined
