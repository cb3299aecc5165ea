with strata as (
    select
        model,
        split,
        action,
        treatment,
        cast(sum(n_labelled + n_unlabelled) as bigint) as n_events,
        cast(sum(n_labelled) as bigint) as n_labelled
    from {{ ref('int_classifier__strata') }}
    group by model, split, action, treatment
),

labelled as (
    select
        model,
        split,
        action,
        is_positive,
        coalesce(given_weight, 1) as weight,
        {{ cutline.seconds_between('event_at', 'labelled_at') }}
        / 3600 as delay_hours
    from {{ ref('int_classifier__rows') }}
    where is_positive is not null and coalesce(given_weight, 1) > 0
),

labels as (
    select
        model,
        split,
        action,
        count(*) filter (where is_positive) as n_positives,
        {{ cutline.ratio('sum(case when is_positive then weight else 0 end)', 'sum(weight)') }}
            as prevalence,
        {{ cutline.percentiles('delay_hours', [0.5, 0.9, 0.99]) }} as delays
    from labelled
    group by model, split, action
)

select
    strata.model,
    strata.split,
    strata.action,
    strata.n_events,
    strata.n_labelled,
    {{ cutline.ratio('strata.n_labelled', 'strata.n_events') }} as labelled_share,
    coalesce(labels.n_positives, 0) as n_positives,
    labels.prevalence,
    strata.treatment,
    {{ cutline.list_item('labels.delays', 0) }} as delay_p50_hours,
    {{ cutline.list_item('labels.delays', 1) }} as delay_p90_hours,
    {{ cutline.list_item('labels.delays', 2) }} as delay_p99_hours
from strata
left join labels
    on strata.model = labels.model and strata.split = labels.split and strata.action = labels.action
where strata.n_events > 0
