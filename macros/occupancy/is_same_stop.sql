{# Some live feeds put a prefix before the static feed's stop id, such as S00505 or 1_505. #}
{% macro is_same_stop(live_id, scheduled_id) -%}
    (right({{ live_id }}, length({{ scheduled_id }})) = {{ scheduled_id }})
{%- endmacro %}
