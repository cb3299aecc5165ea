{# The select-list items <rate>_lower and <rate>_upper: the columns of those names, unless events
   with no label could add `more_hits` or `more_misses` to the rate. Then they are its extremes. #}
{% macro interval_or_bounds(rate, hits, misses, more_hits, more_misses) -%}
    {%- set is_known = more_hits ~ ' + ' ~ more_misses ~ ' = 0' -%}
    case
        when {{ is_known }} then {{ rate }}_lower
        else coalesce({{ cutline.ratio(hits, hits ~ ' + ' ~ misses ~ ' + ' ~ more_misses) }}, 1)
    end as {{ rate }}_lower,
    case
        when {{ is_known }} then {{ rate }}_upper
        else coalesce({{ cutline.ratio(hits ~ ' + ' ~ more_hits, hits ~ ' + ' ~ more_hits ~ ' + ' ~ misses) }}, 0)
    end as {{ rate }}_upper
{%- endmacro %}
