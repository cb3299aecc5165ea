{# A mean pulled towards its parent's by `strength` pseudo-observations. #}
{% macro shrunk(total, weight, parent, strength) -%}
    {{ cutline.ratio(total ~ ' + ' ~ strength ~ ' * ' ~ parent, weight ~ ' + ' ~ strength) }}
{%- endmacro %}

{# One link of the shrinkage chain, without and with the intervals. #}
{% macro shrunk_cell(point_parent, interval_parent) -%}
    {%- set strength = cutline.setting('shrinkage') -%}
    {{ cutline.shrunk('point_full', 'point_count', point_parent, strength) }} as point_only,
    {{ cutline.shrunk(
        'point_full + interval_full_weight', 'point_count + interval_weight', interval_parent, strength
    ) }} as interval_weighted
{%- endmacro %}

{# The chance of a full bus at a stop in a half hour, from its point labels. #}
{% macro cell_risk(n_full, n_labels, route_rate) -%}
    {{ cutline.shrunk(n_full, n_labels, route_rate, '4') }}
{%- endmacro %}
