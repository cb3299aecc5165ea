{{ config(materialized='ephemeral') }}

with strata as (
    select * from {{ ref('int_classifier__strata') }}
),

treatments as (
    select
        model,
        treatment,
        sum(n_unlabelled) as n_rows
    from strata
    where n_unlabelled > 0
    group by model, treatment
),

unknown_segments as (
    select
        model,
        count(distinct segment) as n_segments
    from strata
    where is_unknown_in_segment and not is_unknown
    group by model
),

calibrators as (
    select
        model,
        bool_or(is_chosen) as is_chosen
    from {{ ref('int_classifier__calibrator_choices') }}
    group by model
),

models as (
    select
        model,
        min(min_score) < 0 or max(max_score) > 1 as is_outside_unit_range,
        sum(n_with_event_id) = 0 and count(*) over () > 1 as cannot_be_paired,
        bool_or(split = 'validation') as has_validation
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
    group by model
)

select
    model,
    concat('unlabelled_', treatment) as topic,
    concat('The label is blank in ', {{ cutline.counted('n_rows', 'row') }}, case treatment
        when 'reweighted'
            then
                '. The labelled rows of the same action stand for them, '
                || 'which assumes that they are a random sample of it.'
        when 'weighted'
            then
                '. The weights of the labelled rows are taken to stand for all the traffic, '
                || 'these rows included.'
        when 'ignored'
            then
                '. Metrics leave them out as missing at random; '
                || 'they still count towards review load and cost.'
        else
            ' of an action or split that has no labels at all. '
            || 'Figures that depend on them are NULL, with worst-case and best-case bounds.'
    end) as message
from treatments
union all
select
    model,
    'unlabelled_segments' as topic,
    concat(
        'In ', {{ cutline.counted('n_segments', 'segment') }},
        ' an action has no labels, so figures there that depend on it are NULL, with bounds.'
    ) as message
from unknown_segments
union all
select
    model,
    'not_probabilities' as topic,
    concat(
        'Some scores lie outside [0, 1]. In such a split the raw score has no Brier score, ',
        'log loss, ECE or reliability bins.'
    ) as message
from models
where is_outside_unit_range
union all
select
    model,
    'no_comparisons' as topic,
    'Models are not compared, because there is no event_id to pair their rows.' as message
from models
where cannot_be_paired
union all
select
    model,
    'no_calibrator' as topic,
    concat('No calibrator is ', case
        when not has_validation then 'fitted, because there is no validation split.'
        when is_chosen is null
            then 'fitted, because validation needs both classes, and labels in every action.'
        else 'chosen, because cross-validation needs at least two accounts in validation.'
    end) as message
from models
left join calibrators using (model)
where not coalesce(is_chosen, false)
