{# The upper limit of a share with days as the sample, beside a row of int_classifier__day_spread.
   It is NULL without one. #}
{% macro upper_over_days(share, level) -%}
    {%- set level = cutline.double(level) -%}
    cutline_binomial_upper(
        {{ share }},
        worth * power({{ cutline.ratio(
            'cutline_t_quantile(1e9, ' ~ level ~ ')', 'cutline_t_quantile(degrees, ' ~ level ~ ')'
        ) }}, 2),
        {{ level }}
    )
{%- endmacro %}
