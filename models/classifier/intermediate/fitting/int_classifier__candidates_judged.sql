{{ cutline.judged_policies(
    ref('int_classifier__candidates'),
    ref('int_classifier__policy_splits'),
    ref('int_classifier__flagged'),
    ref('int_classifier__daily_flagged'),
    ref('int_classifier__capacity_edges')
) }}
