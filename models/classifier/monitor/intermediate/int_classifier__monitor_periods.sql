{{ cutline.monitor_periods(
    ref('int_classifier__monitor_tallies'),
    ref('frozen_classifier__expected')
) }}
