{{ cutline.monitor_figures(
    ref('int_classifier__monitor_periods'),
    ref('int_classifier__monitor_tests')
) }}
