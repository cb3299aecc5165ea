with measured as (
    {{ cutline.metrics_of_bins(
        ref('int_classifier__calibration_totals'), ['model', 'split', 'calibrator']
    ) }}
)

select
    measured.model,
    measured.split,
    measured.calibrator,
    measured.brier,
    measured.log_loss,
    measured.ece,
    choices.cv_log_loss,
    fits.slope,
    fits.intercept,
    fits.takes_logit,
    coalesce(choices.is_chosen, false) as is_chosen
from measured
left join {{ ref('int_classifier__calibrator_choices') }} as choices
    on measured.model = choices.model and measured.calibrator = choices.calibrator
left join {{ ref('int_classifier__calibrator_fits') }} as fits
    on
        measured.model = fits.model
        and measured.calibrator = fits.calibrator
        and fits.calibrator = 'platt'
