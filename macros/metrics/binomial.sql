{# One-sided limits of a share of `hits` in `total`, which need not be whole numbers. #}
{% macro clopper_pearson_lower(hits, total, level) -%}
    {%- set x, n = cutline.double(hits), cutline.double(total) -%}
    (case
        when {{ n }} > 0 and {{ x }} <= 0 then 0
        when {{ n }} > 0 then cutline_beta_quantile({{ x }}, {{ n }} - {{ x }} + 1, 1 - {{ cutline.double(level) }})
    end)
{%- endmacro %}

{% macro clopper_pearson_upper(hits, total, level) -%}
    (1 - {{ cutline.clopper_pearson_lower(cutline.double(total) ~ ' - ' ~ cutline.double(hits), total, level) }})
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
