models:
  - name: stg_classifier__predictions
    description: One row per input row.
