{{ config(materialized='ephemeral') }}

with strata as (
    select * from {{ ref('int_classifier__strata') }}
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
        bool_or(split = 'validation') as has_validation,
        sum(n_immature) as n_immature
    from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
    group by model
)

select
    {{ cutline.note("concat('unlabelled_', treatment)", 'model', n_affected='sum(n_unlabelled)') }}
from strata
where n_unlabelled > 0
group by model, treatment
union all
select {{ cutline.note("'unlabelled_segments'", 'model', n_affected='count(distinct segment)') }}
from strata
where is_unknown_in_segment and not is_unknown
group by model
union all
select
    {{ cutline.note(
        "'immature'", 'model', estimate='round(maturity_days, 1)', n_affected='n_immature'
    ) }}
from models
cross join {{ ref('int_classifier__maturity') }}
where n_immature > 0
union all
select
    {{ cutline.note(
        "case when " ~ cutline.setting('score_direction')
        ~ " = 'lower' then 'not_probabilities.lower' else 'not_probabilities' end",
        'model'
    ) }}
from models
where is_outside_unit_range
union all
select {{ cutline.note("'no_comparisons'", 'model') }}
from models
where cannot_be_paired
union all
select
    {{ cutline.note(
        "case when not has_validation then 'no_calibrator.no_validation' when is_chosen is null "
        "then 'no_calibrator.one_class' else 'no_calibrator.one_account' end",
        'model'
    ) }}
from models
left join calibrators using (model)
where not coalesce(is_chosen, false) and not {{ cutline.setting('ranks_by_risk') }}
