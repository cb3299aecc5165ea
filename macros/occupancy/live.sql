{# The terms of `live`, in the order that cutline_fit_live takes them. The first five need no bus. #}
{% macro live_terms() %}
    {{ return([
        'intercept', 'near_log_odds', 'stop_log_odds', 'wide_log_odds', 'log_near_seats',
        'log_upstream_seats', 'projected_seats', 'log_distance',
        'scaled_seats', 'spare_seats', 'crowding', 'crowding_by_near'
    ]) }}
{% endmacro %}

{# Each situation has its own weights. The first has those of the timetable. The next two hold
   at any distance, and the others start from them. #}
{% macro live_situations() %}
    {{ return([
        'no_upstream_bus',
        'upstream_has_seats', 'upstream_full',
        'upstream_has_seats_from_1', 'upstream_full_from_1',
        'upstream_has_seats_from_3', 'upstream_full_from_3',
        'upstream_has_seats_from_6', 'upstream_full_from_6',
        'upstream_has_seats_from_12', 'upstream_full_from_12'
    ]) }}
{% endmacro %}

{# The relation with the terms, and its situation's place in `live_situations`. It has the columns of
   occupancy__live_history at the target; bus_distance and bus_seats, which are NULL with no bus; and
   bus_stop_seats and bus_day_seats, which are the history at the bus's stop in the target's slot. #}
{% macro with_live_terms(relation) -%}
    {%- set riders = '(most_seats - bus_seats)' -%}
    {%- set crowding = 'ln((1e0 + greatest(' ~ riders ~ ', 0)) / (1 + greatest(most_seats - bus_stop_seats, 0)))' -%}
    {#- The share of the target's usual riders who are on board by the bus's stop. -#}
    {%- set boarded = 'least(1.5e0, greatest(0.05e0, (1.02e0 * most_seats - bus_day_seats) / greatest(1.02e0 * most_seats - day_seats, 0.02e0)))' -%}
    select
        *,
        case
            when bus_seats is null then 0
            else
                case when bus_seats = 0 then 4 else 3 end
                + case when bus_distance >= 12 then 6 when bus_distance >= 6 then 4 when bus_distance >= 3 then 2 else 0 end
        end as situation,
        {{ cutline.double('1') }} as intercept,
        {{ cutline.logit('near_rate') }} as near_log_odds,
        {{ cutline.logit('stop_rate') }} as stop_log_odds,
        {{ cutline.logit('wide_rate') }} as wide_log_odds,
        ln(1 + near_seats) as log_near_seats,
        coalesce(ln(1 + {{ cutline.double('bus_seats') }}), 0) as log_upstream_seats,
        coalesce(asinh(bus_seats - bus_stop_seats + stop_seats), 0) as projected_seats,
        coalesce(ln(bus_distance), 0) as log_distance,
        coalesce(most_seats - {{ riders }} / {{ boarded }}, 0) as scaled_seats,
        coalesce(most_seats * {{ boarded }} - {{ riders }}, 0) as spare_seats,
        case when bus_seats is null then 0 else {{ crowding }} end as crowding,
        case when bus_seats is null then 0 else {{ crowding }} * {{ cutline.logit('near_rate') }} end as crowding_by_near
    from {{ relation }}
{%- endmacro %}

{# No history rules out a crowd or a faulty counter, so no forecast is surer than about 1 in 8,000. #}
{% macro live_log_odds(weights, terms) -%}
    least(9e0, greatest(-9e0, {% for term in cutline.live_terms() %}{{ ' + ' if not loop.first }}{{ weights }}.{{ term }} * {{ terms }}.{{ term }}{% endfor %}))
{%- endmacro %}
