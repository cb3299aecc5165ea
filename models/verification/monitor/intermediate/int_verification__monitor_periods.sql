{{ cutline.monitor_periods(
    ref('int_verification__monitor_tallies'),
    ref('frozen_verification__expected')
) }}
