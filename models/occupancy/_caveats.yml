version: 2

models:
  - name: occupancy__verdict
    description: >-
      One row, with the forecast to use and how far to trust it. It rests on all readings.
    data_tests:
      - cutline.holds:
          name: occupancy__verdict_is_whole
          arguments:
            expression: >-
              status in ('holds', 'unconfirmed', 'broken', 'no_decision') and reason != '' and
              (status = 'no_decision' or brier + base_brier + n_events > 0)
    columns:
      - name: status
        description: >-
          `holds`, `unconfirmed`, `broken` or `no_decision`.
      - name: reason
        description: The status, in a sentence.
      - name: model
        description: The forecast to use. It and the figures are NULL under `no_decision`.
      - name: lead_s
        description: >-
          The lead at which it was judged: `forecast_lead_s`.
      - name: max_lead_s
        description: The longest lead at which `live` clearly beats the timetable; NULL if at none.
      - name: brier
        description: The model's Brier score.
      - name: base_brier
        description: That of one rate for all.
      - name: gate
        description: How much the readings can show, as in `occupancy__gates`.
      - name: n_events
        description: Judged readings.
      - name: n_positives
        description: Those that are full.
      - name: n_dates
        description: Judged dates.
      - name: first_date
        description: The first service date with a reading, judged or not; with none, with a poll.
      - name: last_date
        description: The last.
      - name: uses_bus
        description: >-
          False if `live` is clearly worse than the timetable. Forecasts then ignore the bus.

  - name: occupancy__diagnostics
    description: One row per slice of pairs, labels or cells where the method can fail.
    data_tests:
      - cutline.grain:
          name: occupancy__diagnostics_grain
          arguments: {keys: [slice]}
      - cutline.fractions:
          name: occupancy__diagnostics_fractions
          arguments:
            columns: [brier, brier_markov, brier_live, brier_timetable]
            null_if: >-
              n_labels is null
      - cutline.holds:
          name: occupancy__diagnostics_shares
          arguments:
            expression: >-
              coalesce(share_of_cells, full_rate, brier) between 0 and 1 and
              coalesce(full_rate_before, 0) between 0 and 1
            null_if: >-
              slice in ('seats_unknown', 'too_many_stops')
    columns:
      - name: slice
        description: >-
          Of pairs: `all_evidence`, `long_gap`, `candidates_K`, `near_turnaround`, `too_many_stops`,
          `seats_unknown`. Of point labels: `seen_cells`, `unseen_cells`, `hidden_vehicle`. Of
          cells: `thin_cells`, `cells_never_full`, `thin_half_hours`, `half_hours_never_full`.
      - name: description
        description: The slice, in words.
      - name: n_pairs
        description: Its pairs, its judged labels or readings, and its cells.
      - name: full_rate
        description: The share of its later polls that are full, and of its earlier ones.
      - name: full_rate_before
        description: The share of its later polls that are full, and of its earlier ones.
      - name: brier
        description: The Brier score there of `interval_weighted`, or of the model named.
      - name: brier_markov
        description: The Brier score there of `interval_weighted`, or of the model named.
      - name: brier_live
        description: The Brier score there of `interval_weighted`, or of the model named.
      - name: n_labels
        description: Its pairs, its judged labels or readings, and its cells.
      - name: n_cells
        description: Its pairs, its judged labels or readings, and its cells.
      - name: share_of_cells
        description: Their share of all cells.
      - name: brier_timetable
        description: The Brier score there of `interval_weighted`, or of the model named.

  - name: occupancy__notes
    description: '{{ doc("cutline__notes") }}'
    data_tests:
      - cutline.grain:
          name: occupancy__notes_grain
          arguments: {keys: [topic, subject]}
      - cutline.holds:
          name: occupancy__notes_are_worded
          arguments:
            expression: >-
              message != '' and severity in ('info', 'warning')
    columns:
      - name: topic
        description: '{{ doc("cutline__notes__topic") }}'
      - name: message
        description: '{{ doc("cutline__notes__message") }}'
      - name: severity
        description: '{{ doc("cutline__notes__severity") }}'
      - name: subject
        description: '{{ doc("cutline__notes__about") }}'
      - name: detail
        description: '{{ doc("cutline__notes__about") }}'
      - name: estimate
        description: '{{ doc("cutline__notes__figure") }}'
      - name: limit_value
        description: '{{ doc("cutline__notes__figure") }}'
      - name: n_affected
        description: '{{ doc("cutline__notes__count") }}'
      - name: n_total
        description: '{{ doc("cutline__notes__count") }}'
