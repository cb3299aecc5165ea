{{ cutline.monitor_tests(
    ref('int_verification__monitor_periods'),
    ref('int_verification__monitor_rules')
) }}
