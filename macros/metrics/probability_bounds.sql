{# keys, metric, lower_bound, upper_bound: the least and the most that the missing labels allow.
   Keys with a score outside [0, 1] get NULL. #}
{% macro probability_bounds(relation, keys, bins=cutline.setting('calibration_bins')) -%}
    {%- set kind, unkind = 'coalesce(is_positive, score >= 0.5)', 'coalesce(is_positive, score < 0.5)' -%}
    with limits__bins as (
        select
            {{ cutline.key_list(keys) }} {{ cutline.calibration_bin('score', bins) }} as bin,
            min(score) >= 0 and max(score) <= 1 as is_probability,
            sum(weight) as total_weight,
            sum(weight * {{ cutline.squared_error('score', kind) }}) as least_brier,
            sum(weight * {{ cutline.squared_error('score', unkind) }}) as most_brier,
            sum(weight * {{ cutline.log_loss('score', kind) }}) as least_log_loss,
            sum(weight * {{ cutline.log_loss('score', unkind) }}) as most_log_loss,
            sum(weight * (cast(coalesce(is_positive, false) as int) - score)) as lowest_gap,
            sum(weight * (cast(coalesce(is_positive, true) as int) - score)) as highest_gap
        from {{ relation }}
        where weight > 0
        group by all
    )

    select
        {{ cutline.key_list(keys) }} metric,
        {%- for bound, extreme, gap in [
            ('lower_bound', 'least', 'greatest(lowest_gap, -highest_gap, 0)'),
            ('upper_bound', 'most', 'greatest(-lowest_gap, highest_gap)')
        ] %}
        sum(
            case metric when 'brier' then {{ extreme }}_brier when 'log_loss' then {{ extreme }}_log_loss else {{ gap }} end
        ) / case when bool_and(is_probability) then sum(total_weight) end as {{ bound }}{{ ',' if not loop.last }}
        {%- endfor %}
    from limits__bins
    cross join ({{ cutline.values_of(cutline.probability_metric_names(), 'metric', 'text') }}) as names
    group by all
{%- endmacro %}
