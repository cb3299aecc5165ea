{# Each model's metrics and their date-bootstrap replicates, in each cohort of the given kinds. #}
{% macro resampled_cohorts(forecasts, cohorts, kinds) -%}
    with events as (
        select
            forecasts.model,
            cohorts.cohort,
            forecasts.score,
            forecasts.is_positive,
            forecasts.date_number as cluster_id,
            {{ cutline.double('sum(forecasts.weight)') }} as weight
        from {{ forecasts }} as forecasts
        inner join {{ cohorts }} as cohorts
            on
                forecasts.route_id = cohorts.route_id
                and forecasts.time_band = cohorts.time_band
                and forecasts.date_number = cohorts.date_number
        where cohorts.cohort_kind in ('{{ kinds | join("', '") }}')
        group by all
    )

    select *
    from ({{ cutline.resampled_metrics(
        'events', ['model', 'cohort'], ['brier', 'log_loss', 'ece', 'roc_auc', 'average_precision']
    ) }}) as resampled
{%- endmacro %}
