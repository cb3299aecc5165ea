{{ cutline.monitor_status(
    ref('verification__monitor'),
    ref('verification__monitor_changes'),
    ref('verification__monitor_notes'),
    ref('int_verification__monitor_tests'),
    'word'
) }}
