{% macro forecast_models() %}
    {{ return(['base_rate', 'point_only', 'interval_weighted', 'markov_raw', 'markov', 'live']) }}
{% endmacro %}
