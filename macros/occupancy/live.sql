{# The terms of `live`, in the order that cutline_fit_live takes them. The first five need no bus.
   Policy.forecast reads these formulas from occupancy__live_weights, so they keep to arithmetic,
   ln, asinh, least and greatest. #}
{% macro live_formulas() %}
    {% set near = 'ln(near_rate / (1 - near_rate))' %}
    {% set riders = '(most_seats - bus_seats)' %}
    {% set crowding = 'ln((1e0 + greatest(' ~ riders ~ ', 0)) / (1 + greatest(most_seats - bus_stop_seats, 0)))' %}
    {# The share of the target's usual riders who are on board by the bus's stop. #}
    {% set boarded = 'least(1.5e0, greatest(0.05e0, (1.02e0 * most_seats - bus_day_seats) / greatest(1.02e0 * most_seats - day_seats, 0.02e0)))' %}
    {{ return({
        'intercept': '1e0',
        'near_log_odds': near,
        'stop_log_odds': 'ln(stop_rate / (1 - stop_rate))',
        'wide_log_odds': 'ln(wide_rate / (1 - wide_rate))',
        'log_near_seats': 'ln(1 + near_seats)',
        'log_upstream_seats': 'ln(1e0 + bus_seats)',
        'projected_seats': 'asinh(bus_seats - bus_stop_seats + stop_seats)',
        'log_distance': 'ln(bus_distance)',
        'scaled_seats': 'most_seats - ' ~ riders ~ ' / ' ~ boarded,
        'spare_seats': 'most_seats * ' ~ boarded ~ ' - ' ~ riders,
        'crowding': crowding,
        'crowding_by_near': crowding ~ ' * ' ~ near
    }) }}
{% endmacro %}

{# What a fit holds: a weight for each formula, and two bounds on the sum. #}
{% macro live_terms() %}
    {{ return((cutline.live_formulas() | list) + ['least_log_odds', 'most_log_odds']) }}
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
    select
        *,
        case
            when bus_seats is null then 0
            else
                case when bus_seats = 0 then 4 else 3 end
                + case when bus_distance >= 12 then 6 when bus_distance >= 6 then 4 when bus_distance >= 3 then 2 else 0 end
        end as situation
        {%- for term, formula in cutline.live_formulas().items() %},
        {% if 'bus_' in formula %}case when bus_seats is null then 0 else {{ formula }} end{% else %}{{ formula }}{% endif %} as {{ term }}
        {%- endfor %}
    from {{ relation }}
{%- endmacro %}

{% macro live_log_odds(weights, terms) -%}
    least({{ weights }}.most_log_odds, greatest({{ weights }}.least_log_odds, {% for term in cutline.live_formulas() %}{{ ' + ' if not loop.first }}{{ weights }}.{{ term }} * {{ terms }}.{{ term }}{% endfor %}))
{%- endmacro %}
