{# Each model's metrics and their date-bootstrap replicates, in each cohort of the given kinds.
   `forecasts` has the `keys` that, with the date, place it in those cohorts. #}
{% macro resampled_cohorts(forecasts, keys, cohorts, kinds) -%}
    -- One number for a model, lead and cohort is much cheaper to sort by than their names.
    with names as (
        select
            *,
            cast(row_number() over (order by is_label, lead_s, model, cohort) as int) as group_id
        from (
            select distinct is_label, cohort, cohort_kind from {{ cohorts }}
            where cohort_kind in ('{{ kinds | join("', '") }}')
        ) as chosen
        inner join (select distinct is_label, lead_s, model from {{ forecasts }} as forecasts) as models
            using (is_label)
        where cohort_kind = 'overall' or lead_s = {{ cutline.setting('forecast_lead_s') }}
    ),

    members as (
        select distinct {{ cutline.key_list(keys) }} date_number, is_label, lead_s, model, group_id
        from {{ cohorts }} as cohorts
        inner join names using (is_label, cohort)
    ),

    events as (
        select group_id, score, is_positive, date_number as cluster_id, {{ cutline.double('weight') }} as weight
        from {{ forecasts }} as forecasts
        inner join members using ({{ cutline.key_list(keys) }} date_number, is_label, lead_s, model)
    ),

    resampled as (
        {{ cutline.resampled_metrics(
            'events', ['group_id'], ['brier', 'log_loss', 'ece', 'roc_auc', 'average_precision']
        ) }}
    ),

    -- A weight here is a count of targets, so one event is 1 and not a whole row.
    classes as (
        select
            group_id,
            sum(case when is_positive then weight else 0 end) as positives,
            sum(case when is_positive then 0 else weight end) as negatives
        from events
        group by group_id
    )

    select
        names.is_label, names.lead_s, names.model, names.cohort,
        resampled.group_id, metric, estimate, n_events, n_positives, n_clusters, replicates, cluster_share, best_case,
        case
            when cluster_share is null then null
            when metric in ('roc_auc', 'average_precision') then 1 / least(positives, negatives)
            else 1 / (positives + negatives)
        end as event_share
    from resampled
    inner join classes on resampled.group_id = classes.group_id
    inner join names on resampled.group_id = names.group_id
{%- endmacro %}
