models:
  - name: verification__monitor
    description: '{{ doc("monitor") }}'
    data_tests:
      - cutline.grain: {arguments: {keys: [period, measure]}}
      - cutline.holds:
          name: verification_monitor_intervals_hold_their_estimates
          arguments:
            expression: estimate between ci_lower - 1e-9 and ci_upper * (1 + 1e-9) + 1e-9
            null_if: kind = 'exact' and estimate is not null
      - cutline.holds:
          name: verification_monitor_shares_are_fractions
          arguments: {expression: "estimate >= 0 and (kind <> 'share' or estimate <= 1 + 1e-9)"}
    columns:
      - {name: period, description: '{{ doc("monitor__period") }}'}
      - {name: measure, description: '{{ doc("monitor__measure") }}'}
      - {name: estimate, description: '{{ doc("monitor__estimate") }}'}
      - {name: ci_lower, description: '{{ doc("monitor__ci_lower") }}'}
      - {name: ci_upper, description: '{{ doc("monitor__ci_upper") }}'}
      - {name: expected, description: '{{ doc("monitor__expected") }}'}
      - {name: limit_value, description: '{{ doc("monitor__limit_value") }}'}
      - {name: is_alarm, description: '{{ doc("monitor__is_alarm") }}'}
      - {name: kind, description: '{{ doc("monitor__kind") }}'}
      - {name: total, description: '{{ doc("monitor__total") }}'}

  - name: verification__monitor_changes
    description: '{{ doc("monitor_changes") }}'
    data_tests:
      - cutline.grain: {arguments: {keys: [segment, measure]}}
      - cutline.holds:
          name: verification_monitor_changes_start_before_their_alarms
          arguments: {expression: "message <> '' and (not is_alarm or since <= first_alarm)"}
    columns:
      - {name: segment, description: '{{ doc("monitor_changes__segment") }}'}
      - {name: measure, description: '{{ doc("monitor_changes__measure") }}'}
      - {name: since, description: '{{ doc("monitor_changes__since") }}'}
      - {name: is_alarm, description: '{{ doc("monitor_changes__is_alarm") }}'}
      - {name: first_alarm, description: '{{ doc("monitor_changes__first_alarm") }}'}
      - {name: estimate, description: '{{ doc("monitor_changes__estimate") }}'}
      - {name: expected, description: '{{ doc("monitor_changes__expected") }}'}
      - {name: limit_value, description: '{{ doc("monitor_changes__limit_value") }}'}
      - {name: message, description: '{{ doc("monitor_changes__message") }}'}

  - name: verification__monitor_notes
    description: '{{ doc("monitor_notes") }}'
    data_tests:
      - cutline.holds:
          name: verification_monitor_notes_are_worded
          arguments: {expression: "message <> '' and severity in ('info', 'warning')"}
    columns:
      - {name: topic, description: '{{ doc("monitor_notes__topic") }}'}
      - {name: message, description: '{{ doc("monitor_notes__message") }}'}
      - {name: severity, description: '{{ doc("monitor_notes__severity") }}'}
      - {name: subject, description: '{{ doc("monitor_notes__subject") }}'}

  - name: verification__monitor_status
    description: '{{ doc("monitor_status") }}'
    data_tests:
      - cutline.holds:
          name: verification_monitor_status_has_a_reason
          arguments: {expression: "reason <> ''"}
    columns:
      - {name: status, description: '{{ doc("monitor_status__status") }}'}
      - {name: reason, description: '{{ doc("monitor_status__reason") }}'}
      - {name: is_alarm, description: '{{ doc("monitor_status__is_alarm") }}'}
      - {name: measure, description: '{{ doc("monitor_status__measure") }}'}
      - {name: since, description: '{{ doc("monitor_status__since") }}'}
      - {name: first_alarm, description: '{{ doc("monitor_status__first_alarm") }}'}
      - {name: moved, description: '{{ doc("monitor_status__moved") }}'}
      - {name: first_period, description: '{{ doc("monitor_status__first_period") }}'}
      - {name: last_period, description: '{{ doc("monitor_status__last_period") }}'}
      - {name: n_periods, description: '{{ doc("monitor_status__n_periods") }}'}

  - name: int_verification__monitor_tests
    data_tests:
      - cutline.grain:
          arguments: {keys: [segment, measure, period, direction, is_limit, raises_alarm]}
      - cutline.holds:
          name: verification_monitor_evidence_points_the_way_of_the_estimate
          arguments:
            expression: >-
              since <= period and not isnan(evidence)
              and (evidence <= 0 or direction * (hits / exposure - coalesce(limit_value, 0)) > 0
              or (not is_limit and estimate < expected))
