with forecasts as (
    select * from {{ ref('int_occupancy__forecasts_counted') }}
    where not is_label and lead_s = {{ cutline.setting('forecast_lead_s') }}
)

select
    model,
    bin,
    -- Targets with the same forecast are one row, weighted by their number.
    cast(total_weight as bigint) as n_events,
    mean_predicted,
    observed_rate
from ({{ cutline.calibration_bins('forecasts', ['model']) }}) as bins
