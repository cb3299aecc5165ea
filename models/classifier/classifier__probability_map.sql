{% set no_line = 'cast(null as double) as slope, cast(null as double) as intercept' %}

-- Where a policy ranks by risk, that is also the probability.
with banded as (
    select
        choices.model,
        risks.segment,
        'risk_bands' as calibrator,
        risks.cut as lower_score,
        risks.next_cut as upper_score,
        risks.risk as lower_value,
        risks.risk as upper_value,
        {{ no_line }},
        false as takes_logit
    from {{ ref('int_classifier__risks') }} as risks
    inner join {{ ref('int_classifier__choices') }} as choices
        on risks.sample_id = choices.sample_id and choices.fold = 0
),

ends as ({{ cutline.values_of([0.0, 1.0], 'value', 'double') }}),

pieces as (
    select
        model,
        'isotonic' as calibrator,
        lower_score,
        upper_score,
        lower_value,
        upper_value,
        {{ no_line }},
        false as takes_logit
    from {{ ref('int_classifier__isotonic_pieces') }}
    union all
    select
        model,
        calibrator,
        case when calibrator = 'none' then 0 else -{{ cutline.infinity() }} end as lower_score,
        case when calibrator = 'none' then 1 else {{ cutline.infinity() }} end as upper_score,
        case when calibrator = 'none' then 0 end as lower_value,
        case when calibrator = 'none' then 1 end as upper_value,
        slope,
        intercept,
        coalesce(takes_logit, false) as takes_logit
    from {{ ref('int_classifier__calibrator_fits') }}
    where calibrator <> 'isotonic'
    union all
    select
        fits.model,
        fits.calibrator,
        case when ends.value = 0 then -{{ cutline.infinity() }} else 1 end as lower_score,
        case when ends.value = 0 then 0 else {{ cutline.infinity() }} end as upper_score,
        ends.value as lower_value,
        ends.value as upper_value,
        {{ no_line }},
        false as takes_logit
    from {{ ref('int_classifier__calibrator_fits') }} as fits
    cross join ends
    where fits.calibrator = 'none'
)

select * from banded
union all
select
    model,
    '(all)' as segment,
    calibrator,
    lower_score,
    upper_score,
    lower_value,
    upper_value,
    slope,
    intercept,
    takes_logit
from pieces
inner join {{ ref('int_classifier__calibrator_choices') }} as choices using (model, calibrator)
where choices.is_chosen and model not in (select banded.model from banded)
