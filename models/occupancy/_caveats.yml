version: 2

models:
  - name: occupancy__diagnostics
    description: >-
      One row for each slice of pairs, labels or cells where the method can fail. A column that does
      not apply to the slice is NULL, and an empty slice of pairs or labels has no row.
    data_tests:
      - cutline.grain:
          name: occupancy__diagnostics_grain
          arguments: {keys: [slice]}
      - cutline.lax_fractions:
          name: occupancy__diagnostics_fractions
          arguments: {columns: [full_rate, full_rate_before, brier, brier_markov, brier_live, share_of_cells]}
    columns:
      - name: slice
        description: >-
          Of pairs: `all_evidence`, `long_gap`, `candidates_K`, `near_turnaround`, `too_many_stops`,
          `seats_unknown`. Of labels: `seen_cells`, `unseen_cells`. Of cells: `thin_cells`,
          `cells_never_full`.
      - name: description
        description: The slice, in words.
      - name: n_pairs
        description: Pairs in the slice.
      - name: full_rate
        description: Share of them whose later poll is full, where its seats are known.
      - name: full_rate_before
        description: >-
          The same for the earlier poll. It shows whether seat counts go missing on crowded buses.
      - name: brier
        description: Brier score of `interval_weighted` on the slice's labels.
      - name: brier_markov
        description: That of `markov`.
      - name: brier_live
        description: That of `live`.
      - name: n_labels
        description: Judged labels in the slice.
      - name: n_cells
        description: Cells in the slice.
      - name: share_of_cells
        description: Their share of all cells.

  - name: occupancy__notes
    description: One row for each caveat on this build's results.
    data_tests:
      - cutline.grain:
          name: occupancy__notes_grain
          arguments: {keys: [topic]}
    columns:
      - name: topic
        description: >-
          `no_evidence`, `one_date`, `no_point_labels`, `one_class`, `gate`, `frozen_on`,
          `intervals_hurt`, `zero_may_be_blank`, `conflicting`, `unknown_state` or `unknown_stop`.
      - name: message
        description: The caveat, with its numbers.
