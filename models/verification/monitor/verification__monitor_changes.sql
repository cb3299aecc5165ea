{{ cutline.monitor_changes(
    ref('int_verification__monitor_periods'),
    ref('int_verification__monitor_tests'),
    'word'
) }}
