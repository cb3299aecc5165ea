models:
  - name: classifier__label_coverage
    description: 'One row per model, split and production action. Rows of split `new` or of weight 0 are
      left out.

      '
    data_tests:
      - cutline.grain:
          name: classifier__label_coverage_grain
          arguments:
            keys: [model, split, action]
      - cutline.fractions:
          name: classifier__label_coverage_fractions
          arguments:
            columns: [labelled_share, prevalence]
            null_if: n_labelled = 0
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, or `(all)`.'}
      - {name: action, description: 'What production did, or `(all)`.'}
      - {name: n_events, description: Rows.}
      - {name: n_labelled, description: Rows with a label.}
      - {name: labelled_share, description: Their share of the rows.}
      - {name: n_positives, description: Rows labelled positive.}
      - {name: prevalence, description: Weighted share of positives among this action's labelled rows.}
      - {name: treatment, description: 'How blank labels are handled: `complete` (there are none), `weighted`
          (by the given weights), `reweighted` (within the action), `ignored` or `unknown` (no row is
          labelled).

          '}
      - {name: delay_p50_hours, description: Median time from `event_at` to `labelled_at`.}
      - {name: delay_p90_hours, description: Its 90th percentile.}
      - {name: delay_p99_hours, description: Its 99th percentile.}

  - name: classifier__reconciliation
    description: One row per model, split and reason. Every input row is counted once.
    data_tests:
      - cutline.grain:
          name: classifier__reconciliation_grain
          arguments:
            keys: [model, split, reason]
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, or `(all)`.'}
      - {name: reason, description: '`used`, `new`, `zero_weight`, `immature`, or `unlabelled_` and the
          treatment in `classifier__label_coverage`.'}
      - {name: n_rows, description: Input rows.}

  - name: classifier__audit
    description: 'One row per check on the splits and labels. Each also runs as a dbt test that warns.

      '
    data_tests:
      - cutline.grain:
          name: classifier__audit_grain
          arguments:
            keys: [check_name]
      - cutline.holds:
          name: classifier_audit_account_in_two_splits
          config: {severity: warn}
          arguments: {expression: check_name <> 'account_in_two_splits' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_content_in_two_splits
          config: {severity: warn}
          arguments: {expression: check_name <> 'content_in_two_splits' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_test_not_later
          config: {severity: warn}
          arguments: {expression: check_name <> 'test_not_later' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_few_positives
          config: {severity: warn}
          arguments: {expression: check_name <> 'few_positives' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_prevalence_differs
          config: {severity: warn}
          arguments: {expression: check_name <> 'prevalence_differs' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_label_before_event
          config: {severity: warn}
          arguments: {expression: check_name <> 'label_before_event' or status <> 'warn'}
      - cutline.holds:
          name: classifier_audit_auc_below_half
          config: {severity: warn}
          arguments: {expression: check_name <> 'auc_below_half' or status <> 'warn'}
    columns:
      - {name: check_name, description: The check.}
      - {name: status, description: '`ok`, `warn`, or `not_checked` when the input lacks what the check
          needs.

          '}
      - {name: n_offending, description: 'How many accounts, contents, rows or splits fail it. NULL when
          not checked.'}
      - {name: detail, description: 'What was counted and why it matters, or what the check needs.'}

  - name: classifier__notes
    description: One row per caveat or missing result.
    data_tests:
      - cutline.grain:
          name: classifier__notes_grain
          arguments:
            keys: [topic, message]
      - cutline.holds:
          name: classifier_notes_are_worded
          arguments: {expression: 'message <> '''' and severity in (''info'', ''warning'')'}
    columns:
      - {name: topic, description: 'A short name, such as `no_policy` or `in_sample`.'}
      - {name: message, description: 'What happened, and what to do about it.'}
      - {name: severity, description: '`info` or `warning`.'}
      - {name: subject, description: The model. NULL when the note holds for all.}
      - {name: detail, description: The split or segment that it is about.}
      - {name: estimate, description: The figure in the message.}
      - {name: limit_value, description: What that is held against.}
      - {name: n_affected, description: The count in the message.}
      - {name: n_total, description: The count that it is a part of.}
