{# Where a figure is from, for a sentence. #}
{% macro place_text(split) -%}
    case when {{ split }} = 'backtest' then 'the backtest' else {{ cutline.split_text(split) }} end
{%- endmacro %}
