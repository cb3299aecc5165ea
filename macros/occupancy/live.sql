{# The terms of `live`, in the order that cutline_fit_live takes them. #}
{% macro live_terms() %}
    {{ return([
        'intercept', 'near_log_odds', 'stop_log_odds', 'wide_log_odds', 'log_near_seats',
        'log_upstream_seats', 'projected_seats', 'log_distance'
    ]) }}
{% endmacro %}
