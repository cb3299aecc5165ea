{{ cutline.monitor_figures(
    ref('int_verification__monitor_periods'),
    ref('int_verification__monitor_tests')
) }}
