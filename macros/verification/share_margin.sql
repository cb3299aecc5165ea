{# How far chance moves a share of accounts that is at its limit, one-sided at `confidence`. It is at
   most half of the limit, or a small study could ask for none over the cap. #}
{% macro share_margin(limit, n_accounts) -%}
    least(
        abs(cutline_t_quantile({{ cutline.infinity() }}, 1 - {{ cutline.setting('confidence') }}))
        * sqrt({{ limit }} * (1 - {{ limit }}) / nullif({{ n_accounts }}, 0)),
        {{ limit }} / 2
    )
{%- endmacro %}
