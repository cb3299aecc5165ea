with events as (
    select
        forecasts.model,
        cohorts.cohort,
        forecasts.score,
        forecasts.is_positive,
        forecasts.weight,
        forecasts.date_number as cluster_id
    from {{ ref('int_occupancy__forecasts_counted') }} as forecasts
    inner join {{ ref('int_occupancy__cohorts_listed') }} as cohorts
        on
            forecasts.route_id = cohorts.route_id
            and forecasts.time_band = cohorts.time_band
            and forecasts.date_number = cohorts.date_number
)

select *
from ({{ cutline.resampled_metrics(
    'events', ['model', 'cohort'], ['brier', 'log_loss', 'ece', 'roc_auc', 'average_precision']
) }}) as resampled
