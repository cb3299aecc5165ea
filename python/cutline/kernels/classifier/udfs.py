"""Python functions that the classifier's SQL calls."""

import numpy as np

from cutline.kernels.udf import BIGINT, BOOLEAN, DOUBLE, INTEGER, TEXT, Block, block_udf, rows


@block_udf(
    args=[rows(score=DOUBLE, is_positive=BOOLEAN, weight=DOUBLE, fold=INTEGER), BIGINT, BIGINT],
    returns=rows(
        calibrator=TEXT,
        cv_log_loss=DOUBLE,
        slope=DOUBLE,
        intercept=DOUBLE,
        knot=DOUBLE,
        value=DOUBLE,
    ),
)
def cutline_fit_calibrators(events: Block, n_folds: int, seed: int) -> Block:
    """A row for `none`, a row for `platt` and a row for each of `isotonic`'s knots."""
    from cutline.kernels.classifier.calibrators import CALIBRATORS, Sample, cross_validated_fit

    sample = Sample(events["score"], events["is_positive"], events["weight"])
    fit, log_losses = cross_validated_fit(sample, events["fold"], n_folds, seed)
    n_rows = [1, 1, len(fit.knots)]
    return {
        "calibrator": np.repeat(np.array(CALIBRATORS, object), n_rows),
        "cv_log_loss": np.repeat(log_losses, n_rows),
        "slope": np.repeat([np.nan, fit.slope, np.nan], n_rows),
        "intercept": np.repeat([np.nan, fit.intercept, np.nan], n_rows),
        "knot": np.append([np.nan, np.nan], fit.knots),
        "value": np.append([np.nan, np.nan], fit.values),
    }
