{# Platt's probability for a score, from a row of the calibrator fits. #}
{% macro platt(score, fit) -%}
    {{ cutline.sigmoid(fit ~ '.slope * ' ~ score ~ ' + ' ~ fit ~ '.intercept') }}
{%- endmacro %}
