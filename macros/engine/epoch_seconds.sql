{# Seconds since 1970 of a local time, as a double, with no regard to any zone. #}
{% macro epoch_seconds(time) -%}
    {{ adapter.dispatch('epoch_seconds', 'cutline')(time) }}
{%- endmacro %}

{% macro default__epoch_seconds(time) -%}
    epoch({{ time }})
{%- endmacro %}

{% macro spark__epoch_seconds(time) -%}
    (timestampdiff(microsecond, timestamp_ntz '1970-01-01 00:00:00', {{ time }}) / 1e6)
{%- endmacro %}
