{# Korn and Graubard's effective sample size. `level` is one-sided, and `variance` is that of the
   rate between clusters. One cluster shows no variance, so it counts as one event. #}
{% macro effective_events(rate, variance, n_events, n_clusters, level) -%}
    (case
        when {{ rate }} <= 0 or {{ rate }} >= 1 or {{ n_clusters }} = 1 then {{ n_clusters }}
        when {{ variance }} <= 0 then {{ n_events }}
        else least(
            {{ n_events }},
            {{ cutline.ratio('(' ~ rate ~ ') * (1 - (' ~ rate ~ '))', variance) }} * power(
                cutline_t_quantile({{ cutline.double(n_events) }} - 1, {{ cutline.double(level) }})
                / cutline_t_quantile({{ cutline.double(n_clusters) }} - 1, {{ cutline.double(level) }}),
                2
            )
        )
    end)
{%- endmacro %}
