version: 2

seeds:
  - name: occupancy_gates
    description: One row for each gate, with the least data that a cohort needs to reach it.

  - name: occupancy_sentences
    description: One row for each note, verdict and failure slice, with its wording.
    data_tests:
      - cutline.grain:
          name: occupancy_sentences_grain
          arguments: {keys: [topic]}
