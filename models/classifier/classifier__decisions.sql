with new_events as (
    select
        model,
        event_id,
        segment,
        score
    from {{ ref('stg_classifier__predictions') }}
    where split = 'new'
),

calibrated as (
    {{ cutline.isotonic_apply('new_events', ref('int_classifier__isotonic_pieces'), ['model']) }}
),

policies as (
    select * from {{ ref('int_classifier__choices') }}
    where split <> 'test'
)

select
    calibrated.model,
    calibrated.event_id,
    calibrated.segment,
    calibrated.score,
    case
        when calibrated.score >= policies.block_cut then 'block'
        when calibrated.score >= policies.review_cut then 'review'
        when calibrated.score < policies.review_cut then 'pass'
    end as action,
    case
        when calibrators.calibrator = 'isotonic' then calibrated.calibrated
        when calibrators.calibrator = 'platt' then {{ cutline.platt('calibrated.score', 'fits') }}
        when
            calibrators.calibrator = 'none' and calibrated.score between 0 and 1
            then calibrated.score
    end as probability
from calibrated
left join policies on calibrated.model = policies.model
left join {{ ref('int_classifier__calibrator_choices') }} as calibrators
    on calibrated.model = calibrators.model and calibrators.is_chosen
left join {{ ref('int_classifier__calibrator_fits') }} as fits
    on calibrated.model = fits.model and fits.calibrator = 'platt'
