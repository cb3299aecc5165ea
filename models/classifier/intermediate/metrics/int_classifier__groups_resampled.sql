{{ cutline.resampled_metrics(
    ref('int_classifier__group_events'),
    ['group_id'],
    counts=ref('int_classifier__threshold_counts'),
    bins=ref('int_classifier__group_bins'),
    tallies=ref('int_classifier__score_bands')
) }}
