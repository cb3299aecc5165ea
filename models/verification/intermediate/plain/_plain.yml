models:
  - name: int_verification__sampled_sets
    description: One row per sampled group of clips, set seed and reference of its set.
    data_tests:
      - cutline.grain:
          name: int_verification__sampled_sets_grain
          arguments: {keys: [group_index, set_seed, reference_index]}

  - name: int_verification__sampled_pairs
    description: >-
      One row per set's reference and clip that meets it, as a query or in a scale's cohort.
    data_tests:
      - cutline.grain:
          name: int_verification__sampled_pairs_grain
          arguments: {keys: [role, group_index, set_seed, clip_id, reference_index]}

  - name: int_verification__sampled_scores
    description: >-
      One row per scale and sampled trial: its score, and how far rounding may move it.
