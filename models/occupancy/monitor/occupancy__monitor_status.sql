{{ cutline.monitor_status(
    ref('occupancy__monitor'),
    ref('occupancy__monitor_changes'),
    ref('occupancy__monitor_notes'),
    ref('int_occupancy__monitor_tests'),
    'route'
) }}
