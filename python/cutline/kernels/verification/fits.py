"""Score each fit's calibration and held-out accounts, and hand SQL the counts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from cutline.errors import InputError
from cutline.kernels.parallel import thread_map
from cutline.kernels.udf import Block
from cutline.kernels.verification.scales import Flags, Floats, Integers, Usage
from cutline.kernels.verification.study import Study, runs_of
from cutline.kernels.verification.tails import bin_around_targets, count_above_cuts

ALL_WORDS = -1
# Each thread holds one fit's scores, at 8 bytes each.
MOST_SCORES_IN_A_FIT = 250_000_000

Tables = dict[str, list[Block]]


class Fit(NamedTuple):
    """A fold of a repeat. Repeat 0 calibrates on all of dev and holds out the test accounts."""

    repeat: int
    fold: int
    is_calibration: Flags
    is_held_out: Flags
    is_counted: Flags


def map_fits(work: Callable[[Fit], Tables], fits: Block, accounts: Block, folds: Block) -> Tables:
    """Do `work` for every fit, and gather its tables with the fit's keys added."""
    by_index = np.argsort(accounts["account_index"])
    split, is_counted = accounts["split"][by_index], accounts["is_counted"][by_index]
    is_dev, is_test = split == "dev", split == "test"
    fold_of = np.full((int(folds["repeat"].max(initial=0)) + 1, len(split)), -1)
    fold_of[folds["repeat"], folds["account_index"]] = folds["fold"]

    def run(keys: tuple[int, int]) -> Tables:
        repeat, fold = keys
        is_held_out = fold_of[repeat] == fold if repeat else is_test
        tables = work(Fit(repeat, fold, is_dev & ~is_held_out, is_held_out, is_counted))
        return {
            name: [_with(block, repeat=repeat, fold=fold) for block in blocks]
            for name, blocks in tables.items()
        }

    results = thread_map(run, zip(fits["repeat"], fits["fold"], strict=True))
    return {name: [block for result in results for block in result[name]] for name in results[0]}


def calibrate_clips(study: Study, fit: Fit, main_words: Integers, targets: Floats) -> Tables:
    """Bin the non_speech trials of the counted calibration accounts."""
    is_used = (fit.is_calibration & fit.is_counted)[study.account]
    columns = np.flatnonzero(is_used & (study.clips["cohort_order"] >= 0))
    scores, usage = _score_every_word(study, fit, columns)
    account = study.account[columns]
    samples = (
        (scale, word, sample, account)
        for scale, layer in zip(study.scales, scores, strict=True)
        for word, sample in [
            (ALL_WORDS, layer.reshape(study.n_words * study.set_seeds, len(columns))),
            *((word, layer[word]) for word in main_words),
        ]
    )
    return _calibration_tables(samples, targets, usage)


def calibrate_trials(trials: Block, fit: Fit, main_words: Integers, targets: Floats) -> Tables:
    """Bin the counted calibration accounts' share of the user's own negative trials."""
    is_used = (fit.is_calibration & fit.is_counted)[trials["account_index"]]

    def sample(word: int) -> tuple[str, int, Floats, Integers]:
        chosen = is_used if word == ALL_WORDS else is_used & (trials["word_index"] == word)
        return "raw", word, trials["score"][chosen][np.newaxis], trials["account_index"][chosen]

    no_sets = Usage(*np.zeros((3, len(fit.is_counted)), np.int64))
    return _calibration_tables(map(sample, [ALL_WORDS, *main_words]), targets, no_sets)


def hold_out_clips(study: Study, fit: Fit, thresholds: Block, far_cap: float) -> Tables:
    """Count the held-out accounts' trials by the highest of the fit's thresholds they reach."""
    columns = np.flatnonzero(fit.is_held_out[study.account] & ~study.is_new)
    clips = {name: column[columns] for name, column in study.clips.items()}
    is_of_fit = (thresholds["repeat"] == fit.repeat) & (thresholds["fold"] == fit.fold)
    own = {name: column[is_of_fit] for name, column in thresholds.items()}
    scores, usage = _score_every_word(study, fit, columns)

    counts = []
    for scale, layer in zip(study.scales, scores, strict=True):
        is_of_scale = own["scale"] == scale
        tail_from = _cap_tails(layer, clips, fit, far_cap) if fit.repeat == 1 else np.inf
        is_mimic = (clips["kind"] == "mimic") & (fit.repeat == 1)
        for word in range(study.n_words):
            applies = (own["word_index"] == word) | (own["word_index"] == ALL_WORDS)
            cuts = np.unique(own["threshold"][is_of_scale & applies])
            # The guarantee reads repeat 1's positives and highest non_speech scores unrounded.
            exact_from = np.where(is_mimic & (clips["word_index"] == word), -np.inf, tail_from)
            group, score, n = count_above_cuts(layer[word], clips["group_index"], cuts, exact_from)
            block = {"group_index": group, "score": score, "n_trials": n}
            counts.append(_with(block, scale=scale, word_index=word))
    new_clips = _score_new_clips(study, fit, usage)
    usage_block = _usage_block(usage, np.zeros_like(usage.pooled))
    return {"counts": counts, "usage": [usage_block], "new_clips": new_clips}


def _score_new_clips(study: Study, fit: Fit, usage: Usage) -> list[Block]:
    """In the fit on all of dev, score each new clip against set seed 1's set for its word."""
    blocks = [_with({"clip_id": np.empty(0, object), "score": np.empty(0)}, scale="")]
    for word in range(study.n_words if fit.repeat == 0 else 0):
        columns = np.flatnonzero(study.is_new & (study.clips["word_index"] == word))
        layers = study.score(word, columns, fit.is_calibration, usage, set_seeds=1)
        for scale, layer in zip(study.scales, layers, strict=True):
            block = {"clip_id": study.clips["clip_id"][columns], "score": layer[0]}
            blocks.append(_with(block, scale=scale))
    return blocks


def _score_every_word(study: Study, fit: Fit, columns: Integers) -> tuple[Floats, Usage]:
    """Scores by scale, word, set seed and column."""
    shape = (len(study.scales), study.n_words, study.set_seeds, len(columns))
    if np.prod(shape) > MOST_SCORES_IN_A_FIT:
        raise InputError(
            f"Scales x words x set_seeds x clips is {np.prod(shape):,} in one fold, and the limit "
            f"is {MOST_SCORES_IN_A_FIT:,}. Lower set_seeds, or compare fewer scales."
        )
    scores, usage = np.empty(shape), study.new_usage()
    for word in range(study.n_words):
        scores[:, word] = study.score(word, columns, fit.is_calibration, usage)
    return scores, usage


def _cap_tails(scores: Floats, clips: Block, fit: Fit, far_cap: float) -> Floats:
    """For each non_speech column, a score just past the top `far_cap` of its account's trials."""
    tail_from = np.full(scores.shape[-1], np.inf)
    account = clips["account_index"]
    columns = np.flatnonzero((clips["cohort_order"] >= 0) & fit.is_counted[account])
    for _, first, last in runs_of(account, columns):
        values = scores[..., first:last]
        values = values[~np.isnan(values)]
        below = len(values) - int(far_cap * len(values)) - 2
        tail_from[first:last] = np.partition(values, below)[below] if below > 0 else -np.inf
    return tail_from


def _calibration_tables(
    samples: Iterable[tuple[str, int, Floats, Integers]], targets: Floats, usage: Usage
) -> Tables:
    blocks = []
    in_threshold = np.zeros_like(usage.pooled)
    for scale, word, scores, account in samples:
        bins, trials = bin_around_targets(scores, account, targets)
        in_threshold[: len(trials)] += trials
        blocks.append(_with(bins._asdict(), scale=scale, word_index=word))
    return {"bins": blocks, "usage": [_usage_block(usage, in_threshold)]}


def _usage_block(usage: Usage, in_threshold: Integers) -> Block:
    counts = {**usage._asdict(), "in_threshold": in_threshold}
    used = np.flatnonzero(sum(counts.values()))
    return {"account_index": used, **{name: column[used] for name, column in counts.items()}}


def _with(block: Block, **constants: object) -> Block:
    """The block with more columns, each holding one value."""
    length = len(next(iter(block.values())))
    return block | {
        name: np.array([value], object if isinstance(value, str) else None).repeat(length)
        for name, value in constants.items()
    }
