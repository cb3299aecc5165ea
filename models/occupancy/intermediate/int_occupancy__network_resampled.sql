{{ cutline.resampled_cohorts(
    ref('int_occupancy__forecasts_counted'),
    ref('int_occupancy__cohorts_listed'),
    ['overall', 'day_type', 'band']
) }}
