{# The tallies of `readings` (period, day, segment, is_full, forecast, base_rate), which may be a
   sample, and of `day_counts`, which has all of them for `monitor_days`. #}
{% macro occupancy_tallies(readings, day_counts) -%}
with events as (
    select
        *,
        {{ cutline.text('null') }} as cluster_id,
        1 as n_events,
        cast(is_full as int) as n_full,
        {{ cutline.squared_error('forecast', 'is_full') }} as squared_error
    from {{ readings }}
),

daily as ({{ cutline.monitor_days(day_counts, ['readings_per_day']) }})

select * from ({{ cutline.monitor_tallies(
    'events',
    shares={'full_share': ['n_full', '1']},
    amounts={
        'brier': ['squared_error', '1'],
        'brier_over_base_rate': ['squared_error', cutline.squared_error('base_rate', 'is_full')],
        'mean_forecast': ['forecast', '1'],
        'calibration_ratio': ['n_full', 'forecast'],
    },
    daily='daily'
) }}) as tallied
{%- endmacro %}

{# The readings of each service date and route. #}
{% macro readings_by_day(pairs, routes) -%}
    select pairs.service_date as day, routes.route_id as segment, sum(pairs.n_pairs) as readings_per_day
    from {{ pairs }} as pairs
    inner join {{ routes }} as routes on pairs.route_number = routes.route_number
    where pairs.is_reading
    group by pairs.service_date, routes.route_id
{%- endmacro %}
