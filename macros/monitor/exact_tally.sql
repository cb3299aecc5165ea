{# The select list of a tally that is a fact of its period, and no sample: it has no interval. #}
{% macro exact_tally(measure, value) -%}
    period, '(all)' as segment, '{{ measure }}' as measure, 'exact' as kind, 1 as exposure, {{ value }} as hits, 1 as total,
    null as hit_squares, null as products, null as total_squares, null as n_events, null as n_clusters,
    null as n_days, 0 as day_degrees, null as day_dispersion, null as mixed_dispersion
{%- endmacro %}
