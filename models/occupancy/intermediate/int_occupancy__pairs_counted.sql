-- Cells, transitions and slices all follow from these counts. Storing every paired poll would cost
-- more than sorting the polls again for the upstream bus.
select
    route_id,
    cast(observed_at as date) as service_date,
    {{ cutline.time_band('observed_at', cutline.setting('time_bands')) }} as time_band,
    {{ cutline.half_day('observed_at') }} as half_day,
    stop_seq,
    step,
    n_candidates,
    outcome,
    gap_s > {{ cutline.setting_sql('point_gap_s') }} as is_long_gap,
    previous_seats = 0 as starts_full,
    seats = 0 as ends_full,
    count(*) as n_pairs
from {{ ref('int_occupancy__polls_paired') }}
group by all
