models:
  - name: stg_verification__clips
    description: One row per clip of the input, with the words by which a message names it.

  - name: stg_verification__pair_scores
    description: One row per supplied score, once its clip and its reference are known to exist.
