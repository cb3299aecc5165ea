models:
  - name: classifier__metrics
    description: 'One row for each model, split, segment and metric, with a cluster-bootstrap interval.
      Where an action has no labels the estimate is NULL, and bounds stand in place of the interval.

      '
    data_tests:
      - cutline.grain:
          name: metrics_grain
          arguments:
            keys: [model, split, segment, metric]
      - cutline.fractions:
          name: metrics_are_fractions
          arguments:
            columns: [estimate]
            null_if: n_unknown > 0 or n_events = 0 or n_positives in (0, n_events) or metric in ('brier',
              'ece')
          config: {where: metric <> 'log_loss'}
    columns:
      - {name: model, description: The model that gave the scores.}
      - {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: segment, description: 'The segment, or `(all)` for the total.'}
      - {name: metric, description: 'roc_auc, average_precision, eer or min_dcf, which need both classes;
          or brier, log_loss or ece, which need scores in [0, 1].

          '}
      - {name: estimate, description: 'The metric, or NULL where it is undefined.'}
      - {name: ci_lower, description: Lower end of the interval. NULL if all replicates agree.}
      - {name: ci_upper, description: Upper end of the interval.}
      - {name: interval_kind, description: '`bootstrap`, or `bounds` for limits that hold however the
          missing labels fall.'}
      - {name: n_events, description: 'Rows used, whatever their weight.'}
      - {name: n_positives, description: Those of them labelled positive.}
      - {name: n_clusters, description: 'Units resampled: accounts, and events that have no account.'}
      - {name: n_unknown, description: Rows whose action has no labels.}
      - {name: n_undefined_replicates, description: Replicates left out because the metric had no value
          in them.}

  - name: classifier__comparisons
    description: 'One row for each model, rival, split and metric: their difference on the same events,
      paired by account or event. Models'' events are matched by event_id and segment.'
    data_tests:
      - cutline.grain:
          name: comparisons_grain
          arguments:
            keys: [model, baseline, split, metric]
      - cutline.holds:
          name: comparison_winner_has_an_interval_clear_of_zero
          arguments: {expression: winner is null or ci_lower > 0 or ci_upper < 0}
      - cutline.holds:
          name: comparison_is_a_difference
          arguments: {expression: abs(estimate - baseline_estimate - difference) <= 1e-7 * (1 + abs(estimate)
              + abs(baseline_estimate)), null_if: difference is null and (estimate is null or baseline_estimate
              is null)}
    columns:
      - {name: model, description: The model that gave the scores.}
      - {name: baseline, description: 'The other model, in both orders; or for a policy `(nothing)`, `(production)`
          (the column `action`) or `(baseline)` (the setting).'}
      - {name: split, description: The split. Rows of split `new` are not evaluated.}
      - {name: metric, description: 'One of `classifier__metrics`; or `cost`, a day, and `recall`, of
          the models'' chosen policies.'}
      - {name: estimate, description: The model's metric on the common events.}
      - {name: baseline_estimate, description: The baseline's metric on them.}
      - {name: difference, description: estimate - baseline_estimate.}
      - {name: ci_lower, description: Lower end of the interval. NULL if all replicates agree.}
      - {name: ci_upper, description: Upper end of the interval.}
      - {name: interval_kind, description: '`bootstrap`, `bounds`, or `paired_t` for policies.'}
      - {name: winner, description: 'The better of the two, if the interval still excludes 0 when widened
          for the number of models.'}
      - {name: n_events, description: Rows common to the two models.}
      - {name: n_positives, description: Those of them labelled positive.}
      - {name: n_clusters, description: 'Units resampled: accounts, and events that have no account.'}
      - {name: n_undefined_replicates, description: Replicates left out because the metric had no value
          in them.}
