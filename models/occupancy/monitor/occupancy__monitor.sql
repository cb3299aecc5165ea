{{ cutline.monitor_figures(
    ref('int_occupancy__monitor_periods'),
    ref('int_occupancy__monitor_tests')
) }}
