{% macro minute_of_day(time) -%}
    cast(hour({{ time }}) * 60 + minute({{ time }}) as int)
{%- endmacro %}

{# The number of a span of about 8 seconds, which is shorter than the usual gap between polls. #}
{% macro tick(time) -%}
    ({{ cutline.microseconds(time) }} >> 23)
{%- endmacro %}

{# The number of a span of 64 ticks. #}
{% macro tick_period(time) -%}
    ({{ cutline.tick(time) }} >> 6)
{%- endmacro %}

{# The position in `time_bands` of the band that holds a minute, or 0 for `other`. A band is closed
   on the left, and may span midnight. #}
{% macro band_number(minute_of_day) -%}
    {%- set bands = cutline.setting('time_bands') -%}
    case
        {%- for name in bands %}
        {%- set first, last = bands[name].split('-') %}
        {%- set from_minute, to_minute = cutline.clock_minutes(first), cutline.clock_minutes(last) %}
        when {{ minute_of_day }} >= {{ from_minute }}
            {{ 'and' if from_minute < to_minute else 'or' }} {{ minute_of_day }} < {{ to_minute }}
            then {{ 0 if name == 'other' else loop.index }}
        {%- endfor %}
        when true then 0
    end
{%- endmacro %}

{% macro band_name(band_number) -%}
    case {{ band_number }}
        when 0 then 'other'
        {%- for name in cutline.setting('time_bands') %}
        when {{ loop.index }} then {{ cutline.literal(name) }}
        {%- endfor %}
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
