-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.threshold_counts(ref('int_classifier__group_events'), ['group_id']) }}
