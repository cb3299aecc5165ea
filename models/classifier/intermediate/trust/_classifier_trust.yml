models:
  - name: int_classifier__accounts
    description: One row per model, split and account, with its labelled totals.
    data_tests:
      - cutline.grain:
          name: int_classifier__accounts_grain
          arguments:
            keys: [model, split, account_id]

  - name: int_classifier__checks
    description: One row per audit check, with its counts.
    data_tests:
      - cutline.grain:
          name: int_classifier__checks_grain
          arguments:
            keys: [check_name]

  - name: int_classifier__prevalence_gaps
    description: One row per model and pair of splits whose prevalence is known.
    data_tests:
      - cutline.grain:
          name: int_classifier__prevalence_gaps_grain
          arguments:
            keys: [model, low_split, high_split]
