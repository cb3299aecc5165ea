"""Score a fit's calibration accounts or its held-out accounts, and hand SQL the counts."""

from collections.abc import Iterable, Iterator

import numpy as np

from cutline.errors import InputError
from cutline.kernels.udf import Block
from cutline.kernels.verification.sets import Flags, Floats, Integers
from cutline.kernels.verification.study import CONTRAST, Fit, Study, Trials
from cutline.kernels.verification.tails import count_by_cut, tail_cuts

ALL_WORDS = MERGED = -1
# Each thread holds one fit's scores, at 8 bytes each.
MOST_SCORES_IN_A_FIT = 250_000_000
# A ceiling on recall is a whole percentage.
_CEILINGS = np.arange(1, 101) / 100


def calibration_tails(
    study: Study, fit: Fit, words: Block, is_counted: Flags, targets: Floats, by_account: bool
) -> Iterator[Block]:
    """Trials by score: exact round the targets or the ceilings, and rounded down elsewhere."""
    is_calibration = fit.is_calibration[study.account]
    sounds = _columns(fit, words, is_calibration & is_counted[study.account] & study.is_non_speech)
    taught = words["word_index"] != fit.untaught_word
    by_kind = {
        "non_speech": {word: study.score(fit, word, sounds) for word in words["word_index"][taught]}
    }
    if CONTRAST in fit.scales:
        is_spoken = is_calibration & study.is_mimic & (study.word != fit.untaught_word)
        contrast = fit._replace(scales=[CONTRAST])
        by_kind |= {"other_word": {}, "positive": {}}
        for word, same in zip(words["word_index"][taught], words["begins"][taught], strict=True):
            is_kind = {"other_word": ~np.isin(study.word, same), "positive": study.word == word}
            for kind, flags in is_kind.items():
                by_kind[kind][word] = study.score(contrast, word, np.flatnonzero(is_spoken & flags))
    main_words = words["word_index"][words["is_main_word"] & taught]
    for kind, by_word in by_kind.items():
        slots = {ALL_WORDS: [*by_word.values()]} | {word: [by_word[word]] for word in main_words}
        exact_at = _CEILINGS if kind == "positive" else targets
        for slot, parts in slots.items():
            for scale in parts[0].scores if parts else ():
                scores, copies, column = _scored(parts, scale)
                if len(scores):
                    account = study.account[column]
                    shares = 1 / np.maximum(np.bincount(account, copies), 1)
                    each = shares if kind == "non_speech" else np.ones(len(shares))
                    cuts = tail_cuts(scores, np.multiply(copies, each[account]), exact_at)
                    tail = _tail(*count_by_cut(scores, copies, account, cuts), shares, by_account)
                    yield with_constants(tail, scale=scale, trial_kind=kind, word_index=slot)


def _tail(account: Integers, score: Floats, n: Integers, shares: Floats, by_account: bool) -> Block:
    """`account_share` is the trials' share of their account's, summed where accounts are merged."""
    share = n * shares[account]
    if not by_account:
        score, row = np.unique(score, return_inverse=True)
        n, share = np.bincount(row, n).astype(np.int64), np.bincount(row, share).astype(float)
        account = np.full(len(score), MERGED)
    return _block(account, score, n) | {"account_share": share}


def untaught_scores(study: Study, fit: Fit, words: Block) -> Iterator[Block]:
    """Held-out mimics of the word that the fit was not taught, against each word that it was."""
    is_said = fit.is_held_out[study.account] & study.is_mimic & (study.word == fit.untaught_word)
    for word in words["word_index"][words["word_index"] != fit.untaught_word]:
        trials = study.score(fit, word, np.flatnonzero(is_said))
        scores, copies, column = _scored([trials], CONTRAST)
        group = study.clips["group_index"][column]
        yield _block(group, scores, copies, scale=CONTRAST, word_index=word)


def held_out_counts(
    study: Study, fit: Fit, words: Block, thresholds: Block, far_cap: float | None
) -> Iterator[Block]:
    """Each group of clips' trials, by the highest of the fit's thresholds that they reach.

    With `far_cap`, the scores that the guarantee reads stay exact: the positives, and each
    account's highest non_speech scores.
    """
    is_used = fit.is_held_out[study.account] & ~study.is_new
    columns = _columns(fit, words, is_used)
    group = np.zeros(len(is_used), np.int64)
    groups, group[columns] = np.unique(study.clips["group_index"][columns], return_inverse=True)
    by_word = {word: study.score(fit, word, columns) for word in words["word_index"]}
    for scale in fit.scales if by_word else ():
        is_of_scale = thresholds["scale"] == scale
        tops = None if far_cap is None else _cap_tails(study, by_word.values(), scale, far_cap)
        for word, trials in by_word.items():
            scores, copies, column = _scored([trials], scale)
            keys = {"scale": scale, "word_index": word}
            if tops is not None:
                is_positive = study.is_mimic[column] & (study.word[column] == word)
                exact = is_positive | (scores >= tops[column])
                yield _block(groups[group[column[exact]]], scores[exact], copies[exact], **keys)
                copies = np.where(exact, 0, copies)
            slots = thresholds["word_index"]
            cuts = thresholds["threshold"][is_of_scale & ((slots == word) | (slots == ALL_WORDS))]
            row, cut, n = count_by_cut(scores, copies, group[column], np.union1d(cuts, [-np.inf]))
            yield _block(groups[row], cut, n, **keys)


def new_clip_scores(study: Study, fit: Fit) -> Iterator[Block]:
    """Each new clip against the set that its account would have in service."""
    for word in np.unique(study.word[study.is_new]):
        columns = np.flatnonzero(study.is_new & (study.word == word))
        trials = study.score(fit._replace(set_seeds=range(1)), word, columns)
        for scale, scores in trials.scores.items():
            block = {"clip_id": study.clips["clip_id"][trials.column], "score": scores}
            yield with_constants(block, scale=scale)


def with_constants(block: Block, **constants: object) -> Block:
    length = len(block["score"])
    return block | {
        name: np.array([value], object if isinstance(value, str) else None).repeat(length)
        for name, value in constants.items()
    }


def _block(group: Integers, score: Floats, n_trials: Integers, **constants: object) -> Block:
    return with_constants({"counted_in": group, "score": score, "n_trials": n_trials}, **constants)


def _columns(fit: Fit, words: Block, is_used: Flags) -> Integers:
    size = len(fit.scales) * len(words["word_index"]) * len(fit.set_seeds) * int(is_used.sum())
    if size > MOST_SCORES_IN_A_FIT:
        raise InputError(
            f"Scales x words x set_seeds x clips is {size:,} in one fold, and the limit "
            f"is {MOST_SCORES_IN_A_FIT:,}. Lower set_seeds, or compare fewer scales."
        )
    return np.flatnonzero(is_used)


def _scored(parts: Iterable[Trials], scale: str) -> tuple[Floats, Integers, Integers]:
    """The scores, copies and columns of the trials that the scale has."""
    each = [(part.scores[scale], part.copies, part.column) for part in parts]
    scores, copies, column = map(np.concatenate, zip(*each, strict=True))
    if (is_missing := np.isnan(scores)).any():
        return scores[~is_missing], copies[~is_missing], column[~is_missing]
    return scores, copies, column


def _cap_tails(study: Study, parts: Iterable[Trials], scale: str, far_cap: float) -> Floats:
    """For each non_speech column, a score past the top `far_cap` of its account's trials."""
    scores, copies, column = _scored(parts, scale)
    cells = np.flatnonzero(study.is_non_speech[column])
    cells = cells[np.argsort(study.account[column[cells]], kind="stable")]
    tops = np.full(len(study.account), np.inf)
    starts = np.flatnonzero(np.diff(study.account[column[cells]], prepend=-1))
    for own in np.split(cells, starts)[1:]:
        ranked = own[np.argsort(-scores[own])]
        reached = np.cumsum(copies[ranked])
        last = min(int(reached.searchsorted(far_cap * reached[-1] + 2)), len(own) - 1)
        tops[column[own]] = scores[ranked[last]]
    return tops
