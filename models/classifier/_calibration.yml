models:
  - name: classifier__calibration
    description: 'One row per model, split, calibrator and bin that holds events. Calibrators are fitted
      on validation and shown on validation and test. A raw score outside [0, 1] has no bins.

      '
    data_tests:
      - cutline.grain:
          name: classifier__calibration_grain
          arguments:
            keys: [model, split, calibrator, bin]
      - cutline.fractions:
          name: classifier__calibration_fractions
          arguments:
            columns: [mean_predicted, 'coalesce(observed_rate,0)']
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, or `(all)`.'}
      - {name: calibrator, description: '`none` (the raw score), `isotonic` or `platt`.

          '}
      - {name: bin, description: 'Equal-width bin of the predicted probability, from 1.'}
      - {name: n_events, description: 'Rows in the bin, without unlabelled rows that others stand for.'}
      - {name: total_weight, description: Their weight.}
      - {name: mean_predicted, description: Weighted mean of the predicted probability.}
      - {name: observed_rate, description: 'Weighted share of positives. NULL when the bin holds rows
          of an action with no labels.

          '}

  - name: classifier__calibrators
    description: 'One row per model, split and calibrator. Judge a calibrator by its test row, since validation
      is where it was fitted.

      '
    data_tests:
      - cutline.grain:
          name: classifier__calibrators_grain
          arguments:
            keys: [model, split, calibrator]
      - cutline.fractions:
          name: classifier__calibrators_fractions
          arguments:
            columns: [brier, ece]
            null_if: log_loss is null
    columns:
      - {name: model, description: 'The model, or `(all)`.'}
      - {name: split, description: 'The split, or `(all)`.'}
      - {name: calibrator, description: '`none` (the raw score), `isotonic` or `platt`.

          '}
      - {name: brier, description: Brier score.}
      - {name: log_loss, description: Log loss.}
      - {name: ece, description: Expected calibration error.}
      - {name: cv_log_loss, description: 'Log loss under five-fold cross-validation within validation.
          The same on every split''s row.

          '}
      - {name: slope, description: Platt's slope.}
      - {name: intercept, description: Platt's intercept.}
      - {name: is_chosen, description: Whether this calibrator has the lowest `cv_log_loss`.}
      - {name: takes_logit, description: 'Whether Platt''s line is in the score''s logit, as it is for
          a probability.'}
