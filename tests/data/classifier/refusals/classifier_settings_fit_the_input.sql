{% set most_confusion_rows = 4000000 %}

with input as (
    select
        sum(n_rows) as n_rows,
        sum(n_without_amount) as n_without_amount,
        max(last_event_at) is not null as has_times,
        bool_or(segment <> '(all)') as has_segments,
        count(distinct model) as n_models,
        bool_or(model = {{ cutline.setting('baseline.model') }}) as has_baseline_model,
        concat(min(model), '" to "', max(model)) as models
    from {{ ref('int_classifier__rows_counted') }}
    having count(*) > 0
),

thresholds as ({{ cutline.setting_rows('thresholds', 'threshold') }}),

counted as (select count(*) as n_thresholds from thresholds),

confusion as (
    select count(*) as n_rows
    from (
        select distinct
            model,
            split,
            segment
        from {{ ref('int_classifier__rows_counted') }}
        where split <> 'new'
    ) as segments
),

problems as (
    select
        case
            when {{ cutline.setting('costs.miss_per_amount') }} > 0 and n_without_amount > 0
                then concat(
                    'predictions: amount is missing in ',
                    {{ cutline.counted('n_without_amount', 'row') }},
                    ', and costs.miss_per_amount needs it in all. Fill it in, or remove that cost.'
                )
            when {{ cutline.setting('thresholds_by') }} = 'segment' and not has_segments
                then 'Setting thresholds_by is segment, but predictions has no segment column.'
            when not has_times and {{ cutline.setting('weekday_capacity') }} <> '{}'
                then 'Setting weekday_capacity needs an event_at column in predictions.'
            when
                not has_times
                and (
                    {{ cutline.setting('label_maturity_days') }} > 0
                    or {{ cutline.setting('as_of') }} is not null
                )
                then 'Settings label_maturity_days and as_of need event_at in predictions.'
            when
                {{ cutline.setting('baseline') }} is not null
                and not coalesce(has_baseline_model, n_models = 1)
                then concat(
                    'Setting baseline needs as its model one of those in predictions, from "',
                    models,
                    '".'
                )
            when confusion.n_rows * n_thresholds > {{ most_confusion_rows }}
                then concat(
                    'Setting thresholds would give classifier__confusion ',
                    {{ cutline.counted('confusion.n_rows * n_thresholds', 'row') }},
                    ', and the limit is {{ most_confusion_rows }}. Give fewer thresholds: ',
                    'classifier__curves has the counts at every score.'
                )
        end as message
    from input
    cross join confusion
    cross join counted
)

select message from problems
where message is not null
