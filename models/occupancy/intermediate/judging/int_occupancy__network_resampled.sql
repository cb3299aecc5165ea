-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
with across_routes as (
    select
        is_label,
        lead_s,
        model,
        band_number,
        date_number,
        score,
        is_positive,
        sum(weight) as weight
    from {{ ref('int_occupancy__forecasts_counted') }}
    group by all
)

select *
from ({{ cutline.resampled_cohorts(
    'across_routes',
    ['band_number'],
    ref('int_occupancy__cohorts_listed'),
    ['overall', 'day_type', 'band']
) }}) as resampled
