models:
  - name: int_verification__no_policy_reasons
    description: One row if no policy is chosen, which says why.
    data_tests:
      - cutline.grain:
          name: int_verification__no_policy_reasons_grain
          arguments: {keys: [topic]}

  - name: int_verification__cap_reasons
    description: One row per cap that the chosen policy breaks, or is not shown to keep.

  - name: int_verification__rate_reasons
    description: One row per pooled rate that is worse than on dev, than chance or than `far_cap`.

  - name: int_verification__status_reasons
    description: One row per finding about the chosen policy, with the status that it allows.
    data_tests:
      - cutline.grain:
          name: int_verification__status_reasons_grain
          arguments: {keys: [topic, subject]}

  - name: int_verification__data_notes
    description: One row per caveat about missing data.

  - name: int_verification__policy_notes
    description: One row per caveat about the choice, the guarantee or untaught words.
