{% set rule, drift = cutline.monitor_rule, cutline.monitor_drift %}
{% set min_recall = 'nullif(' ~ cutline.setting('min_recall') ~ ', 0)' %}
{% set floor = 'nullif(' ~ cutline.setting('block_precision_floor') ~ ', 0)' %}
{% set capacity = cutline.lasting_capacity() %}

-- Scores that break flag too little, and only the actions show it before the labels come.
-- One bad day makes a review late, so it takes a week of such days to raise an alarm.
{{ [
    rule('reviews_per_day', 'above', limit=capacity, must_confirm='true'),
    rule('reviews_per_day', 'above', factor=1.5),
    rule('longest_wait_days', 'above', limit=cutline.setting('max_wait_days'), raises_alarm=false, must_confirm='true'),
    rule('run_of_late_days', 'above', limit=6),
    rule('review_share', 'above', factor=1.5),
    rule('review_share', 'below', factor=2),
    rule('block_share', 'above', factor=1.5),
    rule('block_share', 'below', factor=2),
    rule('recall', 'below', limit=min_recall, must_confirm='true', cause='scores'),
    rule('recall', 'below', factor=1.1, must_confirm=min_recall ~ ' is null', cause='scores', by_segment=true),
    rule('block_precision', 'below', limit=floor, must_confirm='true'),
    rule('block_precision', 'below', factor=1.1),
    rule('cost_per_event', 'above', factor=1.5),
    drift('events_per_day', 'volume', by_segment=true),
    drift('prevalence', 'prevalence', by_segment=true),
    drift('mean_amount', 'amounts'),
    drift('false_positive_rate', 'scores'),
    drift('high_score_share', 'scores', unless='prevalence'),
    drift('review_share', 'scores', unless='prevalence', by_segment=true),
    drift('block_share', 'scores', unless='prevalence', by_segment=true),
    drift('calibration_ratio', none),
] | join('\nunion all\n') }}
