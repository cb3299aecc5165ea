{# A probability's bin, from 1. The product alone would misplace 0.29 among 100 bins, as it rounds
   to just under 29; so it only finds the nearest edge, and the score is compared with that. #}
{% macro calibration_bin(score, bins) -%}
    {%- set edge = cutline.floor_int(cutline.clipped(score, 0, 1) ~ ' * ' ~ cutline.double(bins) ~ ' + 0.5') -%}
    greatest(least({{ edge }} + case when {{ score }} < {{ edge }} / {{ cutline.double(bins) }} then 0 else 1 end, {{ bins }}), 1)
{%- endmacro %}

{# The one pass behind both the reliability bins and the probability metrics. #}
{% macro bin_totals(relation, keys, bins=cutline.setting('calibration_bins')) -%}
    {%- set weight = cutline.double('weight') -%}
    select
        {{ cutline.key_list(keys) }}
        {{ cutline.calibration_bin('score', bins) }} as bin,
        count(*) as n_events,
        min(score) >= 0 and max(score) <= 1 as is_probability,
        count(is_positive) = count(*) as is_labelled,
        sum({{ weight }}) as total_weight,
        sum({{ weight }} * score) as total_predicted,
        sum({{ weight }} * cast(is_positive as int)) as total_observed,
        sum({{ weight }} * {{ cutline.squared_error('score', 'is_positive') }}) as total_squared_error,
        sum({{ weight }} * {{ cutline.log_loss('score', 'is_positive') }}) as total_log_loss
    from {{ relation }}
    where weight > 0
    group by all
{%- endmacro %}

{# The bins that hold events. Keys with a score outside [0, 1] get none. #}
{% macro calibration_bins(relation, keys, bins=cutline.setting('calibration_bins')) -%}
    with calibration__totals as ({{ cutline.bin_totals(relation, keys, bins) }})

    {{ cutline.calibration_of_bins('calibration__totals', keys) }}
{%- endmacro %}

{% macro calibration_of_bins(bin_totals, keys) -%}
    select
        {{ cutline.key_list(keys) }} bin,
        n_events,
        total_weight,
        total_predicted / total_weight as mean_predicted,
        case when is_labelled then total_observed / total_weight end as observed_rate
    from {{ bin_totals }}
    qualify bool_and(is_probability) over ({% if keys %}partition by {{ keys | join(', ') }}{% endif %})
{%- endmacro %}
