-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.threshold_counts(ref('int_classifier__common_events'), cutline.common_keys(['split'])) }}
