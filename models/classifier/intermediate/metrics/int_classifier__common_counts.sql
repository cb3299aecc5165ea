{{ cutline.kernel_counts(
    ref('int_classifier__common_events'), cutline.common_keys(['split']), every_score=false
) }}
