{# The models that are compared on point labels. #}
{% macro forecast_models() %}
    {{ return(['base_rate', 'point_only', 'interval_weighted', 'markov_raw', 'markov', 'live']) }}
{% endmacro %}

{# Those judged on readings, in the order in which they are preferred when the data cannot choose. #}
{% macro reading_models() %}
    {{ return(['timetable', 'live', 'interval_weighted', 'point_only', 'markov', 'markov_raw', 'base_rate']) }}
{% endmacro %}

{# About the most readings that are judged, and the most sightings of a bus that teach `live`. #}
{% macro sample_size() -%}
    250000
{%- endmacro %}

{# About the most point labels that are judged, and that calibrate `markov`. #}
{% macro label_sample_size() -%}
    1000000
{%- endmacro %}
