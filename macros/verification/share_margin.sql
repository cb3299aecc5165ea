{# One standard error of a share of accounts that is at its limit, and at most half of the limit. #}
{% macro share_margin(limit, n_accounts) -%}
    least(sqrt({{ limit }} * (1 - {{ limit }}) / nullif({{ n_accounts }}, 0)), {{ limit }} / 2)
{%- endmacro %}
