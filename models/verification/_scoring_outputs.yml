models:
  - name: verification__pair_scores
    description: One row per pair of clip and reference that DTW scored, or that `pair_scores` gave.
    # The grain is tested on the two tables that this view crosses, at a thousandth of the cost.
    columns:
      - {name: clip_id, description: '{{ doc("verification__clip_id") }}'}
      - {name: reference_id, description: The reference's `clip_id`.}
      - name: score
        description: The pair score. Higher is closer.

  - name: verification__exclusions
    description: One row per reason that left a clip out.
    data_tests:
      - cutline.grain:
          name: verification__exclusions_grain
          arguments: {keys: [reason]}
    columns:
      - name: reason
        description: >-
          `empty`, `silent` or `repeated`.
      - {name: n_clips, description: Clips left out.}

  - name: verification__supplied_pairs
    description: One row per outcome of the `pair_scores` input's rows.
    data_tests:
      - cutline.grain:
          name: verification__supplied_pairs_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: >
          `kept`, `between_references` (the clip is itself a reference), `excluded_clip` or
          `excluded_reference`.
      - {name: n_pairs, description: Rows with that outcome.}
