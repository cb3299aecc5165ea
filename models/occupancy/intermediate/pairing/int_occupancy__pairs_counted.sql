-- Cells, transitions and slices all follow from these counts. Storing every paired poll would cost
-- more than sorting the polls again for the upstream bus.
with alike as (
    select
        route_number,
        cast(observed_at as date) as service_date,
        {{ cutline.band_number('minute_of_day') }} as band_number,
        {{ cutline.is_pm('minute_of_day') }} as is_pm,
        -- Where a bus stood still matters to nothing.
        case when step > 0 then stop_seq end as stop_seq,
        step,
        is_new_day,
        is_new_run,
        is_too_fast,
        is_long_gap,
        starts_full,
        ends_full,
        count(*) as n_pairs
    from {{ ref('int_occupancy__polls_paired') }}
    group by all
)

select
    route_number,
    service_date,
    band_number,
    is_pm,
    stop_seq,
    step,
    n_candidates,
    outcome,
    is_long_gap,
    starts_full,
    ends_full,
    n_pairs
from ({{ cutline.with_outcomes(
    'alike', ref('int_occupancy__routes_numbered'), ref('int_occupancy__spans_listed')
) }}) as judged
