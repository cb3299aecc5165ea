models:
  - name: int_verification__windows
    description: >
      One row per clip that has a path. `window_key` stands for the file's bytes, the window, the
      feature settings and the encoder's weights.

  - name: int_verification__audio_features
    description: >
      One row per `window_key`: the window's frames as float32 bytes, or why it has none.
      Kept between builds.
    data_tests:
      - cutline.grain:
          name: int_verification__audio_features_grain
          arguments: {keys: [window_key]}

  - name: int_verification__clip_contents
    description: One row per clip that has audio or features, with their size and fingerprints.

  - name: int_verification__clips_judged
    description: One row per clip of the input. `exclusion` is NULL where the clip is usable.

  - name: int_verification__clips
    description: One row per usable clip.
    data_tests:
      - cutline.grain:
          name: int_verification__clips_grain
          arguments: {keys: [clip_id]}

  - name: int_verification__references
    description: One row per usable reference, numbered from 0 in the order of its id.
    data_tests:
      - cutline.grain:
          name: int_verification__references_grain
          arguments: {keys: [reference_id]}

  - name: int_verification__clips_keyed
    description: One row per clip that DTW must score, with the keys of its stored scores.

  - name: int_verification__dtw_scores
    description: >
      One row per `clip_key`: a list of scores and a list of the references' fingerprints, both in
      the order of `reference_index`. Kept between builds.

  - name: int_verification__supplied_scores
    description: One row per usable clip in the `pair_scores` input, with its scores as a list.

  - name: int_verification__clip_scores
    description: >
      One row per scored clip. `scores` has a place for each `reference_index`, NULL where the pair
      has no score.
    data_tests:
      - cutline.grain:
          name: int_verification__clip_scores_grain
          arguments: {keys: [clip_id]}
