{# Quasi-likelihood. A measure's hits vary as a binomial's, if its `kind` is 'share', or else as a
   Poisson count's, times a dispersion that accounts, days and weights give them. #}
{% macro unit_variance(rate) -%}
    (case when kind <> 'share' then {{ rate }} when {{ rate }} < 1 - 1e-12 then {{ rate }} * (1 - {{ rate }}) else 0 end)
{%- endmacro %}

{% macro squared_residuals(rate, hit_squares='hit_squares', products='products', total_squares='total_squares') -%}
    ({{ hit_squares }} - 2 * {{ rate }} * {{ products }} + {{ rate }} * {{ rate }} * {{ total_squares }})
{%- endmacro %}

{# Residuals are taken from the rate under test, and not from the estimate. So an account that is far
   from that rate adds as much to the variance as to the difference, and one account proves nothing. #}
{% macro cluster_dispersion(rate) -%}
    {%- set estimate = '(hits / total)' -%}
    greatest(
        coalesce({{ cutline.ratio(
            cutline.squared_residuals(rate),
            'total * greatest(' ~ cutline.unit_variance(rate) ~ ', ' ~ cutline.unit_variance(estimate)
            ~ " + case when kind = 'share' then power(" ~ estimate ~ ' - ' ~ rate ~ ', 2) else 0 end)'
        ) }}, 1),
        case when kind = 'share' then least(1, total_squares / total) else 1e-12 end
    )
{%- endmacro %}

{# Twice the log of how much likelier the hits are at their own rate than at this one. #}
{% macro deviance(hits, total, rate) -%}
    greatest(0, 2 * (
        {{ cutline.log_ratio_term(hits, total ~ ' * ' ~ rate) }}
        + case
            when kind = 'share' then {{ cutline.log_ratio_term('(' ~ total ~ ' - ' ~ hits ~ ')', total ~ ' * (1 - ' ~ rate ~ ')') }}
            else {{ total }} * {{ rate }} - {{ hits }}
        end
    ))
{%- endmacro %}

{% macro log_ratio_term(seen, expected) -%}
    {{ seen }} * ln(greatest({{ seen }}, 1e-100) / greatest({{ expected }}, 1e-100))
{%- endmacro %}

{# Student's quantile, since the days' dispersion is an estimate. With no days, it is the normal's. #}
{% macro critical_value(chance) -%}
    cutline_t_quantile({{ cutline.double('case when degrees = 0 then 1e9 else greatest(degrees, 4) end') }}, 1 - {{ chance }})
{%- endmacro %}
