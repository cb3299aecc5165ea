"""The clips, references and set orders of a build, laid out for the scoring kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.errors import InputError
from cutline.kernels.udf import Block
from cutline.kernels.verification.scales import Cohort, raw_scores, tnorm_scores, top3_scores
from cutline.kernels.verification.sets import Flags, Floats, Integers, Sets, distinct_sets

CONTRAST = "top3_contrast"
NO_WORD = -1
# The kernel squares scores, which must not overflow.
LARGEST_SCORE = 1e100


class Fit(NamedTuple):
    """Whose clips make the pools, cohorts and thresholds, and whose are held out."""

    is_calibration: Flags
    is_held_out: Flags
    scales: Sequence[str]
    set_seeds: range
    untaught_word: int = NO_WORD


class Trials(NamedTuple):
    """A trial that several set seeds share is scored once, and counts `copies` times."""

    column: Integers
    copies: Integers
    scores: dict[str, Floats]


class Study:
    """Clips are columns, ordered so that whatever is scored together lies side by side."""

    def __init__(
        self, clips: Block, references: Block, set_orders: Block, set_size: int, cohort_size: int
    ) -> None:
        order = np.argsort(clips["group_index"], kind="stable")
        self.clips = {name: column[order] for name, column in clips.items()}
        self.account, self.word = self.clips["account_index"], self.clips["word_index"]
        self.is_non_speech, self.is_mimic, self.is_new = (
            self.clips["kind"] == kind for kind in ("non_speech", "mimic", "new")
        )
        by_index = np.argsort(references["reference_index"])
        self._reference_ids = references["reference_id"][by_index]
        self._owners = references["account_index"][by_index]
        self._pairs = self._score_matrix()
        self._set_size, self._cohort_size = set_size, max(1, min(cohort_size, len(order)))
        # An account's own references all go in, however many they are.
        self._largest_set = max(set_size, int(np.bincount(self._owners).max(initial=0)))

        drawn = np.argsort(self.clips["cohort_order"], kind="stable")
        drawn = drawn[self.clips["cohort_order"][drawn] >= 0]
        self._sounds, self._mimics = drawn[self.is_non_speech[drawn]], drawn[self.is_mimic[drawn]]
        self._sound_pairs = self._pairs.take(self._sounds, axis=1)
        self._sound_account = self.account[self._sounds]
        self._lacks_a_sound = np.isnan(self._sound_pairs).any(axis=1)

        cells = _cell(set_orders["word_index"], set_orders["account_index"], set_orders["set_seed"])
        by_cell = np.argsort(cells)
        self._cells = cells[by_cell]
        self._candidates = np.empty(len(cells), np.int64)
        places = self._cells.searchsorted(self._cells) + set_orders["place"][by_cell] - 1
        self._candidates[places] = set_orders["reference_index"][by_cell]

    def score(self, fit: Fit, word: int, columns: Integers) -> Trials:
        """The trials of these columns, which ascend, against their accounts' sets for a word."""
        sets = self._sets(fit, word, columns)
        column = np.repeat(sets.first - np.cumsum(sets.length) + sets.length, sets.length)
        column += np.arange(len(column))
        raw = raw_scores(self._pairs, sets)
        self._refuse_missing_pairs(sets, raw, column, {"tnorm", "top3_znorm"} & {*fit.scales})

        def on(scale: str) -> Floats:
            if scale == "raw":
                return raw
            if scale == "tnorm":
                sounds = self._sound_pairs, self._sound_account, fit.is_calibration
                return tnorm_scores(raw, sets, self._owners, *sounds, self._cohort_size)
            return top3_scores(self._pairs, sets, self._owners, self._cohort(fit, scale, word))

        copies = np.repeat(sets.copies, sets.length)
        return Trials(column, copies, {scale: on(scale) for scale in fit.scales})

    def _sets(self, fit: Fit, word: int, columns: Integers) -> Sets:
        account = self.account[columns]
        is_break = (np.diff(account, prepend=-1) != 0) | (np.diff(columns, prepend=-2) != 1)
        starts = np.flatnonzero(is_break)
        lengths, runs = np.diff(starts, append=len(columns)), account[starts]
        cells = _cell(word, runs[:, None], np.array(fit.set_seeds))
        bounds = self._cells.searchsorted(np.stack([cells, cells + 1], axis=-1))
        lending = self._owners, fit.is_calibration, self._set_size, self._largest_set
        run, copies, size, members = distinct_sets(runs, self._candidates, bounds, *lending)
        return Sets(runs[run], columns[starts[run]], lengths[run], copies, size, members)

    def _cohort(self, fit: Fit, scale: str, word: int) -> Cohort:
        drawn = self._sounds
        if scale == CONTRAST:
            spoken = self.word[self._mimics]
            drawn = self._mimics[(spoken != word) & (spoken != fit.untaught_word)]
        drawn = drawn[fit.is_calibration[self.account[drawn]]][: self._cohort_size]
        drawn = drawn[np.argsort(self.account[drawn], kind="stable")]
        return Cohort(drawn, self.account[drawn])

    def _score_matrix(self) -> Floats:
        rows = self.clips.pop("scores")
        scores = np.empty((len(self._reference_ids), len(rows)))
        unscored = np.full(len(scores), np.nan)
        # Transposing a slab at a time stays in the cache.
        for first in range(0, len(rows), 256):
            slab = np.array([unscored if row is None else row for row in rows[first : first + 256]])
            if (np.abs(slab) > LARGEST_SCORE).any():
                raise InputError(f"pair_scores: a score is beyond ±{LARGEST_SCORE}. Rescale them.")
            scores[:, first : first + 256] = slab.T
        return scores

    def _refuse_missing_pairs(
        self, sets: Sets, raw: Floats, column: Integers, scales_on_sounds: set[str]
    ) -> None:
        if (is_missing := np.isnan(raw)).any():
            cell = is_missing.argmax()
            members = sets.members[np.cumsum(sets.length).searchsorted(cell, "right")]
            self._name_missing_pair(members[members >= 0], column[cell : cell + 1])
        if scales_on_sounds and self._lacks_a_sound.any():
            self._name_missing_pair(np.unique(sets.members[sets.members >= 0]), self._sounds)

    def _name_missing_pair(self, references: Integers, columns: Integers) -> None:
        for row, at in np.argwhere(np.isnan(self._pairs[np.ix_(references, columns)]))[:1]:
            raise InputError(
                f"pair_scores has no score for clip {self.clips['clip_id'][columns[at]]!r} against "
                f"reference {self._reference_ids[references[row]]!r}. Score every clip against the "
                "dev references and its own account's, and dev clips against all references."
            )


def _cell(word: Integers | int, account: Integers, set_seed: Integers) -> Integers:
    return (word << 40) + (account << 8) + set_seed
