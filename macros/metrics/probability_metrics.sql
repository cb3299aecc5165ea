{# keys, metric, estimate. All are NULL with a score outside [0, 1], or with a missing label.
   `totals` may name the relation's `bin_totals`, if they are stored. #}
{% macro probability_metrics(relation, keys, bins=cutline.setting('calibration_bins'), totals=none) -%}
    with probability__bins as ({{ 'select * from ' ~ totals if totals else cutline.bin_totals(relation, keys, bins) }}),

    probability__columns as ({{ cutline.metrics_of_bins('probability__bins', keys) }})

    {{ cutline.metrics_as_rows('probability__columns', keys, cutline.probability_metric_names()) }}
{%- endmacro %}

{# The probability metrics as columns, from the rows of `bin_totals`. #}
{% macro metrics_of_bins(bin_totals, keys) -%}
    {%- set weight = 'case when bool_and(is_probability and is_labelled) then sum(total_weight) end' -%}
    select
        {{ cutline.key_list(keys) }}
        sum(total_squared_error) / {{ weight }} as brier,
        sum(total_log_loss) / {{ weight }} as log_loss,
        sum(abs(total_observed - total_predicted)) / {{ weight }} as ece
    from {{ bin_totals }}
    group by all
{%- endmacro %}
