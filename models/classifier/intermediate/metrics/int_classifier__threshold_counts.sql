{{ cutline.kernel_counts(ref('int_classifier__group_events'), ['group_id']) }}
