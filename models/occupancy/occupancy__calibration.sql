with bins as (
    {{ cutline.calibration_bins(ref('int_occupancy__forecasts_counted'), ['model']) }}
)

select
    model,
    bin,
    -- Labels with the same forecast are one row, weighted by their number.
    cast(total_weight as bigint) as n_events,
    mean_predicted,
    observed_rate
from bins
