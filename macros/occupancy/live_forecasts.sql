{# The `kept` columns of `asked`, with `bus_distance` and `p_full`, from the published tables. It has
   route_id, day_type, minute_of_day, stop_seq, bus_stop_seq and bus_seats. With no bus before the
   stop, p_full is the timetable's. With no history of the place, it is NULL. #}
{% macro live_forecasts(asked, kept, history, weights) -%}
    with live__asked as (
        select
            *,
            5 * {{ cutline.slot('minute_of_day') }} as slot_minute,
            case when bus_stop_seq < stop_seq and bus_seats >= 0 then bus_stop_seq end as upstream_seq
        from {{ asked }}
    ),

    live__placed as (
        select
            {{ cutline.key_list(kept, 'asked') }}
            here.route_id as weights_of,
            {% for column in ['near_rate', 'stop_rate', 'wide_rate', 'near_seats', 'stop_seats', 'day_seats', 'most_seats'] -%}
                here.{{ column }},
            {% endfor -%}
            there.stop_seats as bus_stop_seats,
            there.day_seats as bus_day_seats,
            here.stop_number - there.stop_number as bus_distance,
            case when there.stop_number is not null then asked.bus_seats end as bus_seats
        from live__asked as asked
        {%- for place, stop in [('here', 'stop_seq'), ('there', 'upstream_seq')] %}
        left join {{ history }} as {{ place }}
            on
                asked.route_id = {{ place }}.route_id and asked.day_type = {{ place }}.day_type
                and asked.slot_minute = {{ place }}.minute_of_day and asked.{{ stop }} = {{ place }}.stop_seq
        {%- endfor %}
    ),

    live__weights as (
        select
            route_id,
            {% for term in cutline.live_terms() -%}
                max(case when term = '{{ term }}' then weight end) as {{ term }},
            {% endfor -%}
            case situation
                {% for name in cutline.live_situations() -%}
                    when '{{ name }}' then {{ loop.index0 }}
                {% endfor %}
            end as situation_number
        from {{ weights }}
        group by route_id, situation
    )

    select
        {{ cutline.key_list(kept, 'terms') }}
        terms.bus_distance,
        {{ cutline.sigmoid(cutline.live_log_odds('weights', 'terms')) }} as p_full
    from ({{ cutline.with_live_terms('live__placed') }}) as terms
    left join live__weights as weights
        on terms.weights_of = weights.route_id and terms.situation = weights.situation_number
{%- endmacro %}
