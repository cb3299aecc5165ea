models:
  - name: classifier__metrics
    description: One row per model, split, segment and metric.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: segment, description: '{{ doc("classifier__segment") }}'}
      - {name: metric, description: '`roc_auc`, `average_precision`, `eer`, `min_dcf`, `brier`,
          `log_loss` or `ece`.'}
      - {name: estimate, description: Its value.}
      - {name: ci_lower, description: '{{ doc("cutline__estimate_end") }}'}
      - {name: ci_upper, description: '{{ doc("cutline__estimate_end") }}'}
      - {name: interval_kind, description: '{{ doc("classifier__interval_kind") }}'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}
      - {name: n_positives, description: '{{ doc("classifier__n_positives") }}'}
      - {name: n_clusters, description: '{{ doc("classifier__n_clusters") }}'}
      - {name: n_unknown, description: Rows whose action has no labels.}
      - {name: n_undefined_replicates, description: '{{ doc("cutline__n_undefined_replicates") }}'}

  - name: classifier__comparisons
    description: One row per model, rival, split and metric, on the events that the two share.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: baseline, description: 'The rival: another model, `(nothing)`, `(production)` (the
          column `action`) or `(baseline)` (the setting).'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: metric, description: 'One of `classifier__metrics`, or the policies'' daily `cost`
          or `recall`.'}
      - {name: estimate, description: '{{ doc("cutline__compared") }}'}
      - {name: baseline_estimate, description: '{{ doc("cutline__compared") }}'}
      - {name: difference, description: '{{ doc("cutline__difference") }}'}
      - {name: ci_lower, description: '{{ doc("cutline__estimate_end") }}'}
      - {name: ci_upper, description: '{{ doc("cutline__estimate_end") }}'}
      - {name: interval_kind, description: '{{ doc("classifier__interval_kind") }}'}
      - {name: winner, description: 'The clearly better one, if any.'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}
      - {name: n_positives, description: '{{ doc("classifier__n_positives") }}'}
      - {name: n_clusters, description: '{{ doc("classifier__n_clusters") }}'}
      - {name: n_undefined_replicates, description: '{{ doc("cutline__n_undefined_replicates") }}'}
