models:
  - name: classifier__calibration
    description: >-
      One row per model, split, calibrator and reliability bin that holds events. A raw score
      outside [0, 1] has no bins.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: calibrator, description: '{{ doc("classifier__calibrator") }}'}
      - {name: bin, description: '{{ doc("cutline__bin") }}'}
      - {name: n_events, description: 'The bin''s rows and their weight, without unlabelled rows
          that others stand for.'}
      - {name: total_weight, description: 'The bin''s rows and their weight, without unlabelled
          rows that others stand for.'}
      - {name: mean_predicted, description: 'The weighted mean of the probability, and of the
          label.'}
      - {name: observed_rate, description: 'The weighted mean of the probability, and of the
          label.'}

  - name: classifier__calibrators
    description: >-
      One row per model, split and calibrator. Judge it on test, since it was fitted on validation.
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
      - {name: model, description: '{{ doc("classifier__model") }}'}
      - {name: split, description: '{{ doc("classifier__split") }}'}
      - {name: calibrator, description: '{{ doc("classifier__calibrator") }}'}
      - {name: brier, description: The metric of that name.}
      - {name: log_loss, description: The metric of that name.}
      - {name: ece, description: The metric of that name.}
      - {name: cv_log_loss, description: Log loss under cross-validation within validation.}
      - {name: slope, description: '{{ doc("classifier__platt") }}'}
      - {name: intercept, description: '{{ doc("classifier__platt") }}'}
      - {name: is_chosen, description: Whether that is the model's lowest.}
      - {name: takes_logit, description: '{{ doc("classifier__takes_logit") }}'}
