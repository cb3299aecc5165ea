{{ cutline.threshold_counts(ref('int_classifier__group_events'), ['group_id']) }}
