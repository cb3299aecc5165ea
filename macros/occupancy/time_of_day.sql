{# How far the local clock is ahead of UTC. #}
{% macro clock_offset_us(local_time, utc_time) -%}
    ({{ cutline.microseconds(local_time) }} - {{ cutline.microseconds(utc_time) }})
{%- endmacro %}

{% macro service_date(local_time) -%}
    cast({{ cutline.time_at(cutline.microseconds(local_time) ~ ' - ' ~ cutline.setting('service_day_minute') ~ ' * cast(60000000 as bigint)') }} as date)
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
