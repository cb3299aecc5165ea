{# Pairs, one a row or counted, with their route_id, n_candidates and outcome. A vehicle's first poll
   ends no pair, and has no outcome. #}
{% macro with_outcomes(pairs, routes, spans) -%}
    with placed as (
        select
            pairs.*,
            routes.route_id,
            -- Without a stop list, every stop is a boarding stop.
            case when routes.has_stop_list then spans.n_candidates else pairs.step end as n_candidates
        from {{ pairs }} as pairs
        inner join {{ routes }} as routes on pairs.route_number = routes.route_number
        left join {{ spans }} as spans
            on pairs.route_number = spans.route_number and pairs.stop_number = spans.stop_number and pairs.step = spans.step
    )

    select
        *,
        case
            when step is null then null
            when is_new_day then 'new_day'
            when is_new_run then 'new_run'
            when step = 0 then 'no_move'
            when is_too_fast then 'impossible'
            when step > {{ cutline.setting('max_step') }} then 'too_many_stops'
            when n_candidates is null then 'unknown_stop'
            when n_candidates = 0 then 'not_boarding'
            when ends_full is null then 'seats_unknown'
            when step = 1 and not is_long_gap then 'point'
            else 'interval'
        end as outcome
    from placed
{%- endmacro %}

{# The later poll of such a pair is a reading: a true label for the stop where it was taken. #}
{% macro is_reading(outcome, ends_full) -%}
    coalesce({{ outcome }} in ('point', 'interval', 'not_boarding', 'too_many_stops') and {{ ends_full }} is not null, false)
{%- endmacro %}
