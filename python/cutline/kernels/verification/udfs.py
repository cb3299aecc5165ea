"""The functions that verification models call. They load the compiled kernels on first use."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from cutline.kernels.parallel import thread_map
from cutline.kernels.udf import BIGINT, BOOLEAN, DOUBLE, TEXT, Block, block_udf, list_of, rows

if TYPE_CHECKING:
    from cutline.kernels.verification.study import Fit

# The arguments that cutline.study_arguments() writes.
_STUDY = [
    rows(fit_index=BIGINT, repeat=BIGINT, fold=BIGINT, untaught_index=BIGINT),
    rows(account_index=BIGINT, split=TEXT, is_counted=BOOLEAN),
    rows(repeat=BIGINT, fold=BIGINT, account_index=BIGINT),
    rows(word_index=BIGINT, is_main_word=BOOLEAN, begins=list_of(BIGINT)),
    list_of(TEXT),
    BIGINT,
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
    BIGINT,
    BIGINT,
]
_COUNTED = {"fit_index": BIGINT, "scale": TEXT, "word_index": BIGINT, "counted_in": BIGINT}
_TAILS = rows(**_COUNTED, trial_kind=TEXT, score=DOUBLE, n_trials=BIGINT, account_share=DOUBLE)
_COUNTS = rows(**_COUNTED, score=DOUBLE, n_trials=BIGINT)
_NEW_CLIPS = rows(clip_id=TEXT, scale=TEXT, score=DOUBLE)
_THRESHOLDS = rows(fit_index=BIGINT, scale=TEXT, word_index=BIGINT, threshold=DOUBLE)


class _Work:
    """A block of fits, those made again without a word, and the study that they share."""

    def __init__(
        self,
        fits: Block,
        accounts: Block,
        folds: Block,
        words: Block,
        scales: np.ndarray,
        set_seeds: int,
        *study: Any,
    ) -> None:
        from cutline.kernels.verification.study import CONTRAST, NO_WORD, Fit, Study

        self.study = Study(*study)
        self.words = words
        by_index = np.argsort(accounts["account_index"])
        self.is_counted = accounts["is_counted"][by_index]
        is_dev, is_test = (accounts["split"][by_index] == split for split in ("dev", "test"))
        fold_of = np.full((int(folds["repeat"].max(initial=0)) + 1, len(is_dev)), -1)
        fold_of[folds["repeat"], folds["account_index"]] = folds["fold"]
        self.fits: list[tuple[int, int, Fit]] = []
        self.refits: list[tuple[int, int, Fit]] = []
        for index, repeat, fold, untaught in zip(*fits.values(), strict=True):
            is_held_out = fold_of[repeat] == fold if repeat else is_test
            fit = Fit(is_dev & ~is_held_out, is_held_out, list(scales), range(1, set_seeds + 1))
            if untaught != NO_WORD:
                fit = fit._replace(scales=[CONTRAST], set_seeds=range(1, 2), untaught_word=untaught)
            (self.fits if untaught == NO_WORD else self.refits).append((index, repeat, fit))


def _gathered(
    work: Callable[[int, int, "Fit"], Iterable[Block]], fits: list[tuple[int, int, "Fit"]], as_: Any
) -> Block:
    from cutline.kernels.verification.fits import with_constants

    def run(each: tuple[int, int, "Fit"]) -> Block:
        return _joined((with_constants(b, fit_index=each[0]) for b in work(*each)), as_)

    return _joined(thread_map(run, fits), as_)


@block_udf(
    args=[list_of(DOUBLE), list_of(BIGINT), *_STUDY],
    returns=pa.struct({"tails": _TAILS, "untaught": _COUNTS}),
)
def cutline_calibrate_clips(
    targets: np.ndarray, by_account: np.ndarray, *study: Any
) -> dict[str, Block]:
    from cutline.kernels.verification.fits import calibration_tails, untaught_scores

    work = _Work(*study)

    def tails(index: int, _: int, fit: "Fit") -> Iterable[Block]:
        given = work.words, work.is_counted, targets, index in by_account
        return calibration_tails(work.study, fit, *given)

    def untaught(_index: int, _repeat: int, fit: "Fit") -> Iterable[Block]:
        return untaught_scores(work.study, fit, work.words)

    return {
        "tails": _gathered(tails, work.fits + work.refits, _TAILS),
        "untaught": _gathered(untaught, work.refits, _COUNTS),
    }


@block_udf(
    args=[_THRESHOLDS, DOUBLE, *_STUDY],
    returns=pa.struct({"counts": _COUNTS, "new_clips": _NEW_CLIPS}),
)
def cutline_hold_out_clips(thresholds: Block, far_cap: float, *study: Any) -> dict[str, Block]:
    from cutline.kernels.verification.fits import held_out_counts, new_clip_scores

    work = _Work(*study)

    def counts(index: int, repeat: int, fit: "Fit") -> Iterable[Block]:
        is_own = thresholds["fit_index"] == index
        own = {name: column[is_own] for name, column in thresholds.items()}
        return held_out_counts(work.study, fit, work.words, own, far_cap if repeat == 1 else None)

    final = [fit for _, repeat, fit in work.fits if repeat == 0]
    new_clips = (block for fit in final for block in new_clip_scores(work.study, fit))
    return {
        "counts": _gathered(counts, work.fits, _COUNTS),
        "new_clips": _joined(new_clips, _NEW_CLIPS),
    }


def _joined(blocks: Iterable[Block], as_: pa.DataType) -> Block:
    parts = list(blocks)
    return {
        field.name: np.concatenate(
            [part[field.name] for part in parts if len(part[field.name])] or [np.empty(0, object)]
        )
        for field in as_.value_type
    }
