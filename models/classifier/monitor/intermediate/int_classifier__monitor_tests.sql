{{ cutline.monitor_tests(
    ref('int_classifier__monitor_periods'),
    ref('int_classifier__monitor_rules')
) }}
