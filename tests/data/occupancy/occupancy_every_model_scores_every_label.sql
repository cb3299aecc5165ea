-- Each model forecasts every judged label and reading once, and its Brier score and reliability
-- bins are those of these forecasts.
with counted as (
    select
        is_label,
        lead_s,
        model,
        sum(weight) as n_events,
        sum(case when is_positive then weight else 0 end) as n_positives,
        sum(weight * score) as n_expected,
        sum(weight * power(score - cast(is_positive as int), 2)) as squared_error
    from {{ ref('int_occupancy__forecasts_counted') }}
    where score between 0 and 1
    group by is_label, lead_s, model
),

{% set lead_s = cutline.setting('forecast_lead_s') %}
{% set keys = ['is_label', 'lead_s', 'model'] %}
{% for kind, prefix, is_label in [('label', '', 'true'), ('reading', 'reading_', 'false')] %}
    {{ kind }}_metrics as (
        select
            {{ is_label }} as is_label,
            {{ 'lead_s' if prefix else lead_s ~ ' as lead_s' }},
            model,
            n_events,
            n_positives,
            estimate * n_events as squared_error
        from {{ ref('occupancy__' ~ prefix ~ 'metrics') }}
        where cohort = '(all)' and metric = 'brier'
    ),

    {{ kind }}_bins as (
        select
            {{ is_label }} as is_label,
            {{ lead_s }} as lead_s,
            model,
            sum(n_events) as n_events,
            sum(n_events * observed_rate) as n_positives,
            sum(n_events * mean_predicted) as n_expected
        from {{ ref('occupancy__' ~ prefix ~ 'calibration') }}
        group by model
    ),
{% endfor %}

metrics as (
    select * from label_metrics
    union all
    select * from reading_metrics
),

bins as (
    select * from label_bins
    union all
    select * from reading_bins
),

binned as (
    select * from counted
    where lead_s = {{ lead_s }}
)

{{ cutline.differing('counted', 'metrics', keys, ['n_events', 'n_positives', 'squared_error']) }}
union all
{{ cutline.differing('binned', 'bins', keys, ['n_events', 'n_positives', 'n_expected']) }}
