{# How many times as wide Student's interval is as the bootstrap's, on 1 / `cluster_share` clusters. #}
{% macro student_stretch(cluster_share, level) -%}
    {%- set share = cutline.clipped(cluster_share, 0, 0.5) -%}
    (
        cutline_t_quantile(1 / {{ share }} - 1, {{ level }}) / sqrt(1 - {{ share }})
        / cutline_t_quantile({{ cutline.infinity() }}, {{ level }})
    )
{%- endmacro %}

{# How far the estimate may be above the truth by its construction: `ece` adds up gaps that are partly
   noise, and `min_dcf` picks its threshold on the same events. Replicates lean the same way, but show
   only a part of it: 0.4 for an `ece` that is all noise. Reads metric and percentiles. #}
{% macro possible_bias(estimate) -%}
    coalesce(case when metric in ('ece', 'min_dcf') then 4 * (percentiles.mean - ({{ estimate }})) end, 0)
{%- endmacro %}

{# Each row of `percentiled` with `lower_limit` and `upper_limit`, which are NULL for a ranking metric.

   A loss is a sum of rare, large terms, so its limits are a gamma distribution's, as Fay and Feuer's
   are for a weighted count. The upper one adds half of an error that the sample lacks: one event's, or
   three times what a cluster typically adds. #}
{% macro probability_limits(percentiled, level) -%}
    {%- set z = 'cutline_t_quantile(' ~ cutline.infinity() ~ ', ' ~ level ~ ')' -%}
    with probable__variances as (
        select
            *,
            percentiles.variance * power({{ cutline.student_stretch('cluster_share', level) }}, 2) as variance,
            event_share * case when metric = 'log_loss' then greatest(-ln(event_share), 1) else 1 end as one_error,
            metric in ('{{ cutline.probability_metric_names() | join("', '") }}')
            and estimate + cluster_share is not null as has_limits
        from {{ percentiled }}
    ),

    probable__errors as (
        select
            *,
            greatest(one_error, case when metric <> 'ece' then 3 * {{ cutline.ratio('variance', 'estimate') }} end) as unseen
        from probable__variances
    )

    select
        *,
        case
            when not has_limits then null
            when metric = 'ece'
                -- A bin with no positive has a gap that no replicate moves.
                then greatest(estimate - greatest({{ cutline.possible_bias('estimate') }}, 0) - {{ z }} * sqrt(variance + 4 * power(event_share, 2)), 0)
            else {{ cutline.gamma_quantile('estimate', 'variance', '-' ~ z) }}
        end as lower_limit,
        case when has_limits then least(
            {{ cutline.gamma_quantile('(estimate + unseen / 2)', '(variance + unseen * unseen / 2)', z) }},
            case when metric = 'log_loss' then {{ cutline.log_loss('0', 'true') }} else 1 end
        ) end as upper_limit
    from probable__errors
{%- endmacro %}

{# Wilson and Hilferty's approximation, at the normal quantile z. #}
{% macro gamma_quantile(mean, variance, z) -%}
    {%- set spread = 'coalesce(' ~ cutline.ratio('sqrt(' ~ variance ~ ')', '3 * ' ~ mean) ~ ', 0)' -%}
    ({{ mean }} * power(greatest(1 - power({{ spread }}, 2) + {{ z }} * {{ spread }}, 0), 3))
{%- endmacro %}
