{{ cutline.monitor_changes(
    ref('int_occupancy__monitor_periods'),
    ref('int_occupancy__monitor_tests'),
    'route'
) }}
