{% set models = ['interval_weighted', 'markov', 'timetable', 'live'] %}

select
    is_label,
    route_number,
    stop_number,
    step,
    is_long_gap,
    is_cell_seen,
    follows_hidden_bus,
    {% for model in models -%}
        sum({{ cutline.squared_error(model, 'is_full') }}) as {{ model }},
    {% endfor -%}
    count(*) as n_labels
from {{ ref('int_occupancy__targets_calibrated') }}
where is_judged
group by all
