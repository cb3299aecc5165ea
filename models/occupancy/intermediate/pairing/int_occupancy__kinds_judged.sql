with kinds as (
    select distinct
        route_number,
        kind
    from {{ ref('int_occupancy__polls_counted') }}
),

blocks as (
    select {{ cutline.pack(['route_number', 'kind']) }} as listed from kinds
),

described as (
    select {{ cutline.unpack('cutline_describe_kinds(listed)') }} as facts from blocks
),

pairs as (
    select facts.* from described
),

placed as (
    select
        pairs.*,
        -- Without a stop list, every stop is a boarding stop.
        case when routes.has_stop_list then spans.n_candidates else pairs.step end as n_candidates
    from pairs
    inner join {{ ref('int_occupancy__routes_numbered') }} as routes
        on pairs.route_number = routes.route_number
    left join {{ ref('int_occupancy__spans_listed') }} as spans
        on
            pairs.route_number = spans.route_number
            and pairs.stop_number = spans.stop_number
            and pairs.step = spans.step
),

judged as (
    select
        *,
        case
            when is_first or is_repeated or is_conflicting then null
            when is_new_day then 'new_day'
            when is_new_run then 'new_run'
            when step = 0 then 'no_move'
            when is_too_fast then 'impossible'
            when step > {{ cutline.setting('max_step') }} then 'too_many_stops'
            when n_candidates is null then 'unknown_stop'
            when n_candidates = 0 then 'not_boarding'
            when not has_seats then 'seats_unknown'
            when step = 1 and not is_long_gap then 'point'
            else 'interval'
        end as outcome
    from placed
)

select
    route_number,
    kind,
    step,
    n_candidates,
    outcome,
    is_repeated,
    is_conflicting,
    is_long_gap,
    case when step > 0 then stop_number end as stop_number,
    case when has_start then starts_full end as starts_full,
    case when has_seats then is_full end as ends_full,
    -- The later poll of such a pair is a true label for the stop where it was taken.
    has_seats
    and coalesce(outcome in ('point', 'interval', 'not_boarding', 'too_many_stops'), false)
        as is_reading,
    case
        when is_conflicting then 'conflicting'
        when outcome = 'new_run' and is_after_silence and step > 0 then 'silence'
        when outcome = 'new_run' and is_step_back and not is_after_silence then 'step_back'
        when outcome in ('impossible', 'unknown_stop') then outcome
        when outcome in ('seats_unknown', 'too_many_stops') and not has_seats then 'seats_unknown'
    end as loss
from judged
