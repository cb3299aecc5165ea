{# Saturday or Sunday. The engines number the days of the week differently. #}
{% macro is_weekend(date) -%}
    {{ adapter.dispatch('is_weekend', 'cutline')(date) }}
{%- endmacro %}

{% macro default__is_weekend(date) -%}
    (isodow({{ date }}) >= 6)
{%- endmacro %}

{% macro spark__is_weekend(date) -%}
    (weekday({{ date }}) >= 5)
{%- endmacro %}

{# From one local time to another. Whole microseconds are subtracted, so 90 s is exactly 90. #}
{% macro seconds_between(earlier, later) -%}
    (({{ cutline.microseconds(later) }} - {{ cutline.microseconds(earlier) }}) / 1e6)
{%- endmacro %}

{# The inverse of `microseconds`. #}
{% macro time_at(microseconds) -%}
    {{ adapter.dispatch('time_at', 'cutline')(microseconds) }}
{%- endmacro %}

{% macro default__time_at(microseconds) -%}
    make_timestamp({{ microseconds }})
{%- endmacro %}

{% macro spark__time_at(microseconds) -%}
    (timestamp_ntz '1970-01-01 00:00:00' + ({{ microseconds }}) * interval '0.000001' second)
{%- endmacro %}

{% macro microseconds(time) -%}
    {{ adapter.dispatch('microseconds', 'cutline')(time) }}
{%- endmacro %}

{% macro default__microseconds(time) -%}
    epoch_us({{ time }})
{%- endmacro %}

{% macro spark__microseconds(time) -%}
    timestampdiff(microsecond, timestamp_ntz '1970-01-01 00:00:00', {{ time }})
{%- endmacro %}
