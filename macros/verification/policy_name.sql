{# How a message names a row of verification__operating_points. #}
{% macro policy_name() -%}
    concat(scale, ', ', scope, ', target ', {{ cutline.percent_text('target_far') }})
{%- endmacro %}
