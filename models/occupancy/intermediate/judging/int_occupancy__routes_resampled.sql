-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.resampled_cohorts(
    ref('int_occupancy__forecasts_counted'),
    ['route_number', 'band_number'],
    ref('int_occupancy__cohorts_listed'),
    ['route', 'route_band']
) }}
