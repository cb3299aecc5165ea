models:
  - name: verification__pair_scores
    description: >
      One row per clip and reference. Every usable clip that is not a reference meets the dev
      references and its own account's; dev non_speech clips, which make the cohorts, meet them
      all. With a `pair_scores` input, the rows are that input's usable pairs.
    # The grain is tested on the two tables that this view crosses, at a thousandth of the cost.
    columns:
      - {name: clip_id, description: The clip that is judged.}
      - {name: reference_id, description: The `clip_id` of the reference.}
      - name: score
        description: >
          Minus the DTW cost over the two clips' frames, so at most 0, or the supplied score.
          Higher is closer.

  - name: verification__exclusions
    description: One row per reason that left a clip out. Every other clip of the input is used.
    data_tests:
      - cutline.grain:
          name: verification__exclusions_grain
          arguments: {keys: [reason]}
    columns:
      - name: reason
        description: >
          `empty` (no samples or frames), `silent` (constant, or with a peak under 1e-4), or
          `repeated` (the same samples or supplied features as another clip of its account).
      - {name: n_clips, description: Clips left out for this reason.}

  - name: verification__supplied_pairs
    description: One row per outcome of the `pair_scores` input's rows. Empty without that input.
    data_tests:
      - cutline.grain:
          name: verification__supplied_pairs_grain
          arguments: {keys: [outcome]}
    columns:
      - name: outcome
        description: >
          `kept`, `between_references` (the clip is itself a reference), `excluded_clip` or
          `excluded_reference`.
      - {name: n_pairs, description: Rows of the input with this outcome.}
