{% macro minute_of_day(time) -%}
    cast(hour({{ time }}) * 60 + minute({{ time }}) as int)
{%- endmacro %}

{# The name of the band that holds a time. A band is closed on the left, and may span midnight. #}
{% macro time_band(time, bands) -%}
    case
        {%- for name in bands %}
        {%- set first, last = bands[name].split('-') %}
        {%- set from_minute, to_minute = cutline.clock_minutes(first), cutline.clock_minutes(last) %}
        when {{ cutline.minute_of_day(time) }} >= {{ from_minute }}
            {{ 'and' if from_minute < to_minute else 'or' }} {{ cutline.minute_of_day(time) }} < {{ to_minute }}
            then {{ cutline.literal(name) }}
        {%- endfor %}
        when true then 'other'
    end
{%- endmacro %}

{% macro clock_minutes(clock) %}
    {% set hours, minutes = clock.split(':') %}
    {{ return((hours | int) * 60 + (minutes | int)) }}
{% endmacro %}

{% macro half_hour(minute_of_day) -%}
    cast(floor({{ minute_of_day }} / 30) as int)
{%- endmacro %}

{% macro day_type(is_weekend) -%}
    case when {{ is_weekend }} then 'weekend' else 'weekday' end
{%- endmacro %}
