{# One-sided limits of a share of `hits` in `total`, which need not be whole numbers. #}
{% macro clopper_pearson_upper(hits, total, level) -%}
    cutline_binomial_upper({{ cutline.ratio(hits, total) }}, {{ cutline.double(total) }}, {{ cutline.double(level) }})
{%- endmacro %}

{% macro clopper_pearson_lower(hits, total, level) -%}
    (1 - {{ cutline.clopper_pearson_upper(cutline.double(total) ~ ' - ' ~ cutline.double(hits), total, level) }})
{%- endmacro %}

{# The chance of at most k successes in n trials. #}
{% macro binomial_cdf(k, n, probability) -%}
    {%- set k, n = cutline.double(k), cutline.double(n) -%}
    (case
        when {{ k }} < 0 then 0
        when {{ k }} >= {{ n }} then 1
        else cutline_beta_cdf({{ n }} - {{ k }}, {{ k }} + 1, 1 - {{ cutline.double(probability) }})
    end)
{%- endmacro %}
