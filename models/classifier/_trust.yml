models:
  - name: classifier__label_coverage
    description: >-
      One row per model, split and production action, without rows of split `new` or of weight 0.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: action, description: '{{ doc("classifier__action") }}'}
      - {name: n_events, description: '{{ doc("classifier__n_events") }}'}
      - {name: n_labelled, description: The number and share of rows with a label.}
      - {name: labelled_share, description: The number and share of rows with a label.}
      - {name: n_positives, description: '{{ doc("classifier__n_positives") }}'}
      - {name: prevalence, description: Their weighted share of positives.}
      - {name: treatment, description: 'How blank labels are handled: `complete`, `weighted`,
          `reweighted`, `ignored` or `unknown`.'}
      - {name: delay_p50_hours, description: A percentile of the time from `event_at` to
          `labelled_at`.}
      - {name: delay_p90_hours, description: A percentile of the time from `event_at` to
          `labelled_at`.}
      - {name: delay_p99_hours, description: A percentile of the time from `event_at` to
          `labelled_at`.}

  - name: classifier__reconciliation
    description: One row per model, split and reason. Every input row is counted once.
    data_tests:
      - cutline.grain:
          name: classifier__reconciliation_grain
          arguments:
            keys: [model, split, reason]
    columns:
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: reason, description: '`used`, `new`, `zero_weight`, `immature`, or `unlabelled_` and
          the treatment.'}
      - {name: n_rows, description: Input rows.}

  - name: classifier__audit
    description: One row per check on the splits and labels.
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
      - {name: status, description: '`ok`, `warn`, or `not_checked` when the input lacks what it
          needs.'}
      - {name: n_offending, description: 'The accounts, contents, rows or splits that fail it.'}
      - {name: detail, description: 'What was counted, and why it matters.'}

  - name: classifier__notes
    description: '{{ doc("cutline__notes") }}'
    data_tests:
      - cutline.grain:
          name: classifier__notes_grain
          arguments:
            keys: [topic, message]
      - cutline.holds:
          name: classifier_notes_are_worded
          arguments: {expression: 'message <> '''' and severity in (''info'', ''warning'')'}
    columns:
      - {name: topic, description: '{{ doc("cutline__notes__topic") }}'}
      - {name: message, description: '{{ doc("cutline__notes__message") }}'}
      - {name: severity, description: '{{ doc("cutline__notes__severity") }}'}
      - {name: subject, description: '{{ doc("cutline__notes__about") }}'}
      - {name: detail, description: '{{ doc("cutline__notes__about") }}'}
      - {name: estimate, description: '{{ doc("cutline__notes__figure") }}'}
      - {name: limit_value, description: '{{ doc("cutline__notes__figure") }}'}
      - {name: n_affected, description: '{{ doc("cutline__notes__count") }}'}
      - {name: n_total, description: '{{ doc("cutline__notes__count") }}'}
