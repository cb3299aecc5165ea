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

{# The number of the time band that holds a minute: 0 for `other`. #}
{% macro band_number(minute_of_day) -%}
    cast({{ cutline.list_item(cutline.setting('band_of_minute'), minute_of_day) }} as int)
{%- endmacro %}

{% macro band_name(band_number) -%}
    {{ cutline.list_item(cutline.setting('band_names'), band_number) }}
{%- endmacro %}

{% macro slot(minute_of_day) -%}
    cast(floor({{ minute_of_day }} / 5) as int)
{%- endmacro %}

{% macro half_hour(minute_of_day) -%}
    cast(floor({{ minute_of_day }} / 30) as int)
{%- endmacro %}

{% macro day_type(is_weekend) -%}
    case when {{ is_weekend }} then 'weekend' else 'weekday' end
{%- endmacro %}

{% macro service_date(time) -%}
    cast({{ cutline.time_at(
        '(' ~ cutline.microseconds(time) ~ ' - cast(' ~ cutline.setting('service_day_minute') ~ ' as bigint) * 60000000)'
    ) }} as date)
{%- endmacro %}
