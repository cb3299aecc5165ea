models:
  - name: mail_counts
    description: One row per threshold.
    data_tests:
      - cutline.grain:
          arguments: {keys: [threshold]}
      - cutline.never_falls:
          arguments: {column: tp, as_falls: threshold, keys: []}
