seeds:
  - name: verification_sentences
    description: One row per topic of a note or a verdict, with its severity and wording.
    data_tests:
      - cutline.grain:
          name: verification_sentences_grain
          arguments: {keys: [topic]}
