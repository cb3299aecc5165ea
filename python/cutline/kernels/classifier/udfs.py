"""Python functions that the classifier's SQL calls."""

import numpy as np

from cutline.kernels.classifier import queues
from cutline.kernels.udf import (
    BIGINT,
    BOOLEAN,
    DOUBLE,
    INTEGER,
    TEXT,
    Block,
    block_udf,
    list_of,
    rows,
)

_CELL = dict.fromkeys(["review_key", "block_key", *queues.MEASURES], DOUBLE)
_CANDIDATE = dict.fromkeys(["review_cut", "block_cut", "capacity_factor"], DOUBLE)


@block_udf(
    args=[rows(score=DOUBLE, is_positive=BOOLEAN, weight=DOUBLE, fold=INTEGER), BIGINT, BIGINT],
    returns=rows(
        calibrator=TEXT,
        cv_log_loss=DOUBLE,
        slope=DOUBLE,
        intercept=DOUBLE,
        takes_logit=BOOLEAN,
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
        "takes_logit": np.repeat([False, fit.takes_logit, False], n_rows),
        "knot": np.append([np.nan, np.nan], fit.knots),
        "value": np.append([np.nan, np.nan], fit.values),
    }


@block_udf(
    args=[rows(place=BIGINT, cut=DOUBLE, positives=DOUBLE, weight=DOUBLE, n_positives=BIGINT)],
    returns=rows(place=BIGINT, cut=DOUBLE, risk=DOUBLE),
)
def cutline_band_risks(bands: Block) -> Block:
    """The risk of each segment's bands. Place 0 is the whole, to which the others are added."""
    from cutline.kernels.classifier.risks import band_risks

    order = np.lexsort((bands["cut"], bands["place"])).reshape(bands["place"].max() + 1, -1)
    positives, weights = bands["positives"][order], bands["weight"][order]
    positives[0], weights[0] = positives.sum(axis=0), weights.sum(axis=0)
    n_positives = int(bands["n_positives"].sum())
    risks = band_risks(positives, weights, n_positives) if n_positives else np.zeros(order.shape)
    # Rounding keeps the order of a sum from deciding which bands tie.
    rounded = risks.ravel().astype(np.float32).astype(float)
    return {name: bands[name][order.ravel()] for name in ("place", "cut")} | {"risk": rounded}


@block_udf(
    args=[
        rows(
            day_key=BIGINT, **dict.fromkeys(["review_key", "block_key", *queues.MEASURES], DOUBLE)
        ),
        rows(day_key=BIGINT, scale=DOUBLE),
        rows(**_CANDIDATE),
        list_of(DOUBLE),
        TEXT,
    ],
    returns=rows(
        **_CANDIDATE, **dict.fromkeys(queues.COLUMNS, DOUBLE), n_days=BIGINT, traffic_per_day=DOUBLE
    ),
)
def cutline_work_queues(
    cells: Block, days: Block, candidates: Block, week: np.ndarray, overflow: str
) -> Block:
    """What each candidate sends to review, and what the capacity makes of it."""
    return candidates | queues.work_queues(cells, days, candidates, week, overflow)
