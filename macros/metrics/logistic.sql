{% macro clipped_probability(probability) -%}
    {{ cutline.clipped(cutline.double(probability), '1e-15', '(1 - 1e-15)') }}
{%- endmacro %}

{% macro logit(probability) -%}
    {%- set clipped = cutline.clipped_probability(probability) -%}
    ln({{ clipped }} / (1 - {{ clipped }}))
{%- endmacro %}

{% macro sigmoid(log_odds) -%}
    (1 / (1 + exp(-{{ cutline.double(log_odds) }})))
{%- endmacro %}
