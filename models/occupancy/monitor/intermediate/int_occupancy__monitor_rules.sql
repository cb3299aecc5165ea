{% set rule, drift = cutline.monitor_rule, cutline.monitor_drift %}

{{ [
    rule('brier', 'above', factor=1.25, must_confirm='true', by_segment=true),
    rule('brier_over_base_rate', 'above', limit=1, must_confirm='true'),
    drift('readings_per_day', 'volume', by_segment=true),
    drift('full_share', 'prevalence', by_segment=true),
    drift('mean_forecast', 'scores', unless='prevalence'),
    drift('calibration_ratio', none),
] | join('\nunion all\n') }}
