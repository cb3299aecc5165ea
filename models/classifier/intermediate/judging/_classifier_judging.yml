models:
  - {name: int_classifier__advice, description: 'One row per model with no policy, and cause or remedy.'}
  - {name: int_classifier__campaign_notes, description: One row per model whose positives come in campaigns.}
  - {name: int_classifier__day_notes, description: 'One row per model, split and note on how days are
      counted.'}

  - name: int_classifier__evidence
    description: One row per model with a policy, with what it is judged on.
    data_tests:
      - cutline.grain:
          name: int_classifier__evidence_grain
          arguments:
            keys: [model]

  - name: int_classifier__findings
    description: One row per model and reason for its status.
    data_tests:
      - cutline.grain:
          name: int_classifier__findings_grain
          arguments:
            keys: [subject, topic, detail]
  - {name: int_classifier__input_notes, description: One row per model and note on its labels and scores.}
  - {name: int_classifier__partial_traffic, description: One row per model whose load may lack the training rows.}
  - {name: int_classifier__tested_policies, description: 'One row per model with a policy and a test split,
      in the columns of a candidate.'}
  - {name: int_classifier__results, description: 'The same, with the first rule that it fails.'}

  - name: int_classifier__standings
    description: One row per model, with its status and place.
    data_tests:
      - cutline.grain:
          name: int_classifier__standings_grain
          arguments:
            keys: [model]
