{{ cutline.monitor_status(
    ref('classifier__monitor'),
    ref('classifier__monitor_changes'),
    ref('classifier__monitor_notes'),
    ref('int_classifier__monitor_tests'),
    'segment'
) }}
