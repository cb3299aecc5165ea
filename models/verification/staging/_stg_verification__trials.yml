version: 2

models:
  - name: stg_verification__trials
    description: One row per finished trial of the user's, as a mimic or a non_speech clip.
