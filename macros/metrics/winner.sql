{# `model` or `baseline`, whichever is clearly better, and else NULL. `lower` and `upper` are the
   interval of model less baseline at `confidence`.

   With `n_comparisons`, the chance of any false winner among them is held to 1 - confidence
   (Bonferroni). The interval is stretched by the ratio of normal quantiles, because replicates are
   too few to reach that far into a tail. #}
{% macro winner(model, baseline, metric, lower, upper, n_comparisons='1', confidence=cutline.setting('confidence')) -%}
    {%- set tail = '(1 - ' ~ cutline.double(confidence) ~ ') / 2' -%}
    {%- set stretch -%}
        cutline_t_quantile({{ cutline.infinity() }}, {{ tail }} / greatest({{ n_comparisons }}, 1))
        / cutline_t_quantile({{ cutline.infinity() }}, {{ tail }})
    {%- endset -%}
    (case
        when abs({{ lower }} + {{ upper }}) / 2 - ({{ upper }} - ({{ lower }})) / 2 * {{ stretch }} > 1e-9
            then case ({{ lower }} > 0) = {{ cutline.is_higher_better(metric) }}
                when true then {{ model }}
                when false then {{ baseline }}
            end
    end)
{%- endmacro %}
