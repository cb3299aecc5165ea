{{ cutline.resampled_metrics(
    ref('int_classifier__common_events'),
    cutline.common_keys(['split']),
    counts=ref('int_classifier__common_counts')
) }}
