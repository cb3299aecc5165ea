-- Cells, transitions and slices all follow from these counts. Storing every paired poll would cost
-- more than sorting the polls again for the upstream bus.
with alike as (
    select
        route_number,
        service_date,
        {{ cutline.band_number('minute_of_day') }} as band_number,
        {{ cutline.is_pm('minute_of_day') }} as is_pm,
        -- Where a bus stood still matters to nothing.
        case when step > 0 then stop_number end as stop_number,
        step,
        is_new_day,
        is_new_run,
        is_after_silence,
        is_step_back,
        is_too_fast,
        is_long_gap,
        starts_full,
        ends_full,
        count(*) as n_pairs,
        cast(sum(seats) as bigint) as total_seats
    from {{ ref('int_occupancy__polls_paired') }}
    group by all
)

select
    route_number,
    service_date,
    band_number,
    is_pm,
    stop_number,
    step,
    n_candidates,
    outcome,
    is_long_gap,
    starts_full,
    ends_full,
    cast(sum(n_pairs) as bigint) as n_pairs,
    cast(sum(total_seats) as bigint) as total_seats,
    {{ cutline.is_reading('outcome', 'ends_full') }} as is_reading,
    case
        when outcome = 'new_run' and is_after_silence and step > 0 then 'silence'
        when outcome = 'new_run' and is_step_back and not is_after_silence then 'step_back'
        when outcome in ('impossible', 'unknown_stop') then outcome
        when
            outcome in ('seats_unknown', 'too_many_stops') and ends_full is null
            then 'seats_unknown'
    end as loss
from ({{ cutline.with_outcomes(
    'alike', ref('int_occupancy__routes_numbered'), ref('int_occupancy__spans_listed')
) }}) as judged
group by all
