{{ cutline.monitor_tests(
    ref('int_occupancy__monitor_periods'),
    ref('int_occupancy__monitor_rules')
) }}
