{{ cutline.monitor_periods(
    ref('int_occupancy__monitor_tallies'),
    ref('frozen_occupancy__expected')
) }}
