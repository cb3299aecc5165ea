{{ cutline.calibration_of_bins(
    ref('int_classifier__calibration_totals'), ['model', 'split', 'calibrator']
) }}
