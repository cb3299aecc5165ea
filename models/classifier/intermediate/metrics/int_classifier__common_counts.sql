{{ cutline.threshold_counts(ref('int_classifier__common_events'), cutline.common_keys(['split'])) }}
