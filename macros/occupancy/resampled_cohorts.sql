{# Each model's metrics and their date-bootstrap replicates, in each cohort of the given kinds.
   `forecasts` has the `keys` that, with the date, place it in those cohorts. #}
{% macro resampled_cohorts(forecasts, keys, cohorts, kinds) -%}
    -- One number for a model and cohort is much cheaper to sort by than their names.
    with names as (
        select model, cohort, cast(row_number() over (order by model, cohort) as int) as group_id
        from (select distinct cohort from {{ cohorts }} where cohort_kind in ('{{ kinds | join("', '") }}')) as chosen
        cross join ({{ cutline.values_of(cutline.forecast_models(), 'model', 'text') }}) as models
    ),

    members as (
        select distinct {{ cutline.key_list(keys) }} date_number, model, group_id
        from {{ cohorts }} as cohorts
        inner join names on cohorts.cohort = names.cohort
    ),

    events as (
        select group_id, score, is_positive, date_number as cluster_id, {{ cutline.double('weight') }} as weight
        from {{ forecasts }} as forecasts
        inner join members using ({{ cutline.key_list(keys) }} date_number, model)
    ),

    resampled as (
        {{ cutline.resampled_metrics(
            'events', ['group_id'], ['brier', 'log_loss', 'ece', 'roc_auc', 'average_precision']
        ) }}
    )

    select names.model, names.cohort, resampled.*
    from resampled
    inner join names on resampled.group_id = names.group_id
{%- endmacro %}
