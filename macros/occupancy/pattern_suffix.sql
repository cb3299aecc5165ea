{# "direction 0 pattern A", or NULL with neither. pandas saves a direction with blanks as 0.0. #}
{% macro pattern_suffix(direction_id, pattern_id=none) -%}
    nullif(concat_ws(
        ' ',
        'direction ' || regexp_replace({{ direction_id }}, '[.]0$', '')
        {%- if pattern_id %}, 'pattern ' || {{ pattern_id }}{% endif %}
    ), '')
{%- endmacro %}
