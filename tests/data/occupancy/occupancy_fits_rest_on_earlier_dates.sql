-- Each fit reports the last date that it took in.
{% for fit in [
    'cells_forecast', 'transitions_pooled', 'transitions_fitted', 'network_counted',
    'peaks_smoothed'
] %}
    select '{{ fit }}' as fit from {{ ref('int_occupancy__' ~ fit) }}
    where trained_through >= service_date
    union all
{% endfor %}
{% for fit in ['targets_described', 'live_fitted', 'calibrators_fitted'] %}
    {{ 'union all' if not loop.first }}
    select '{{ fit }}' as fit from {{ ref('int_occupancy__' ~ fit) }}
    where trained_through >= date_number
{% endfor %}
