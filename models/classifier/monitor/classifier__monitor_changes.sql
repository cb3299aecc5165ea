{{ cutline.monitor_changes(
    ref('int_classifier__monitor_periods'),
    ref('int_classifier__monitor_tests'),
    'segment'
) }}
