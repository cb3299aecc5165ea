{% set rule = cutline.monitor_rule %}

{{ [
    rule('share_over_far_cap', 'above', limit='1 - ' ~ cutline.setting('cap_percentile'), must_confirm='true', cause='scores'),
    rule('far', 'above', limit=cutline.setting('far_cap'), cause='scores'),
    rule('far', 'above', factor=2, cause='scores', by_segment=true),
    rule('other_word_far', 'above', limit='nullif(' ~ cutline.setting('other_word_cap') ~ ', 1)', must_confirm='true', cause='scores'),
    rule('other_word_far', 'above', factor=2, cause='scores', by_segment=true),
    rule('recall', 'below', factor=1.2, must_confirm='true', cause='scores', by_segment=true),
] | join('\nunion all\n') }}
