"""The functions that verification models call. They load the compiled kernel on first use."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from cutline.kernels.udf import BIGINT, BOOLEAN, DOUBLE, TEXT, Block, block_udf, list_of, rows

if TYPE_CHECKING:
    from cutline.kernels.verification.fits import Tables
    from cutline.kernels.verification.study import Study

_FIT = {"repeat": BIGINT, "fold": BIGINT}
# The arguments that cutline.fit_arguments() and cutline.study_arguments() write.
_FITS = [
    rows(**_FIT),
    rows(account_index=BIGINT, split=TEXT, is_counted=BOOLEAN),
    rows(**_FIT, account_index=BIGINT),
]
_STUDY = [
    rows(
        clip_id=TEXT,
        account_index=BIGINT,
        group_index=BIGINT,
        kind=TEXT,
        word_index=BIGINT,
        cohort_order=BIGINT,
        scores=list_of(DOUBLE),
    ),
    rows(reference_index=BIGINT, reference_id=TEXT, account_index=BIGINT),
    rows(
        word_index=BIGINT,
        account_index=BIGINT,
        set_seed=BIGINT,
        place=BIGINT,
        reference_index=BIGINT,
    ),
    list_of(TEXT),
    BIGINT,
    BIGINT,
    BIGINT,
]

_USAGE = rows(
    **_FIT,
    account_index=BIGINT,
    pooled=BIGINT,
    in_cohort=BIGINT,
    in_own_cohort=BIGINT,
    in_threshold=BIGINT,
)
_BINS = rows(
    **_FIT,
    scale=TEXT,
    word_index=BIGINT,
    score=DOUBLE,
    is_exact=BOOLEAN,
    account_trials=BIGINT,
    n_trials=BIGINT,
)
_COUNTS = rows(
    **_FIT, scale=TEXT, word_index=BIGINT, group_index=BIGINT, score=DOUBLE, n_trials=BIGINT
)
_CALIBRATION = pa.struct({"bins": _BINS, "usage": _USAGE})
_NEW_CLIPS = rows(clip_id=TEXT, scale=TEXT, score=DOUBLE)
_HELD_OUT = pa.struct({"counts": _COUNTS, "usage": _USAGE, "new_clips": _NEW_CLIPS})


@block_udf(args=[list_of(BIGINT), list_of(DOUBLE), *_FITS, *_STUDY], returns=_CALIBRATION)
def cutline_calibrate_clips(
    main_words: np.ndarray,
    targets: np.ndarray,
    fits: Block,
    accounts: Block,
    folds: Block,
    *of: Any,
) -> dict[str, Block]:
    from cutline.kernels.verification.fits import calibrate_clips, map_fits

    study = _study(accounts, *of)
    return _joined(
        map_fits(
            lambda fit: calibrate_clips(study, fit, main_words, targets), fits, accounts, folds
        )
    )


@block_udf(
    args=[
        list_of(BIGINT),
        list_of(DOUBLE),
        *_FITS,
        rows(account_index=BIGINT, word_index=BIGINT, score=DOUBLE),
    ],
    returns=_CALIBRATION,
)
def cutline_calibrate_trials(
    main_words: np.ndarray,
    targets: np.ndarray,
    fits: Block,
    accounts: Block,
    folds: Block,
    trials: Block,
) -> dict[str, Block]:
    from cutline.kernels.verification.fits import calibrate_trials, map_fits

    return _joined(
        map_fits(
            lambda fit: calibrate_trials(trials, fit, main_words, targets), fits, accounts, folds
        )
    )


@block_udf(
    args=[rows(**_FIT, scale=TEXT, word_index=BIGINT, threshold=DOUBLE), DOUBLE, *_FITS, *_STUDY],
    returns=_HELD_OUT,
)
def cutline_hold_out_clips(
    thresholds: Block, far_cap: float, fits: Block, accounts: Block, folds: Block, *of: Any
) -> dict[str, Block]:
    from cutline.kernels.verification.fits import hold_out_clips, map_fits

    study = _study(accounts, *of)
    return _joined(
        map_fits(lambda fit: hold_out_clips(study, fit, thresholds, far_cap), fits, accounts, folds)
    )


def _study(
    accounts: Block, clips: Block, references: Block, set_orders: Block, *settings: Any
) -> "Study":
    from cutline.kernels.verification.study import Study

    return Study(clips, references, set_orders, len(accounts["account_index"]), *settings)


def _joined(tables: "Tables") -> dict[str, Block]:
    return {
        name: {column: np.concatenate([block[column] for block in blocks]) for column in blocks[0]}
        for name, blocks in tables.items()
    }
