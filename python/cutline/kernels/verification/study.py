"""The clips, references and set orders of a build, laid out for the scoring kernel."""

from collections.abc import Sequence

import numpy as np

from cutline.errors import InputError
from cutline.kernels.udf import Block
from cutline.kernels.verification.scales import Flags, Floats, Integers, Pairs, Usage, score_word

SCALES = ("raw", "tnorm", "top3_znorm")
# The kernel squares scores, which must not overflow.
LARGEST_SCORE = 1e100


def runs_of(keys: Integers, columns: Integers) -> Integers:
    """A row (key, first column, one past the last) for each run of `columns` with one key."""
    firsts = np.flatnonzero(np.diff(keys[columns], prepend=-1))
    lasts = np.append(firsts[1:], len(columns))[: len(firsts)] - 1
    return np.column_stack([keys[columns[firsts]], columns[firsts], columns[lasts] + 1])


class Study:
    """Clips are columns, ordered so that whatever is scored together lies side by side."""

    def __init__(
        self,
        clips: Block,
        references: Block,
        set_orders: Block,
        n_accounts: int,
        scales: Sequence[str],
        set_seeds: int,
        set_size: int,
        cohort_size: int,
    ) -> None:
        is_new = clips["kind"] == "new"
        order = np.lexsort((clips["group_index"], is_new, clips["account_index"]))
        self.clips = {name: column[order] for name, column in clips.items()}
        self.account = self.clips["account_index"]
        self.is_new = is_new[order]
        self.n_accounts = n_accounts
        self.scales = [scale for scale in SCALES if scale in scales]
        self.set_seeds = set_seeds
        self.set_size = set_size
        self._layers = np.array([self.scales.index(s) if s in scales else -1 for s in SCALES])

        by_index = np.argsort(references["reference_index"])
        self._reference_ids = references["reference_id"][by_index]
        cohort_order = self.clips["cohort_order"]
        eligible = np.flatnonzero(cohort_order >= 0)
        self._cohort = eligible[np.argsort(cohort_order[eligible])]
        self._cohort_size = max(1, min(cohort_size, len(eligible)))
        scores = self._score_matrix()
        self._pairs = Pairs(
            scores,
            scores.take(self._cohort, axis=1),
            self.account[self._cohort],
            references["account_index"][by_index],
        )
        self._index_candidates(set_orders)

    def new_usage(self) -> Usage:
        return Usage(*np.zeros((3, self.n_accounts), np.int64))

    def score(
        self, word: int, columns: Integers, is_calibration: Flags, usage: Usage, set_seeds: int = 0
    ) -> Floats:
        """Scores by scale, set seed and column against one word's sets; NaN where no trial is.

        An account's `columns` must be adjacent. `set_seeds` limits the work to the first seeds.
        """
        seeds = set_seeds or self.set_seeds
        out = np.full((len(self.scales), seeds, len(columns)), np.nan)
        sets = np.empty((seeds, self._largest_set), np.int64)
        seed, column, position = score_word(
            self._pairs,
            self._candidates,
            self._bounds[word],
            runs_of(self.account, columns),
            is_calibration,
            self.set_size,
            self._cohort_size,
            self._layers,
            sets,
            out,
            usage,
        )
        if seed >= 0:
            self._refuse_missing(sets[seed], column if column >= 0 else self._cohort[position])
        return out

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

    def _index_candidates(self, set_orders: Block) -> None:
        self.n_words = int(set_orders["word_index"].max(initial=-1)) + 1
        shape = (self.n_words, self.n_accounts, self.set_seeds)
        keys = (set_orders["word_index"], set_orders["account_index"], set_orders["set_seed"] - 1)
        cell = np.ravel_multi_index(keys, shape)
        counts = np.bincount(cell, minlength=int(np.prod(shape)))
        ends = np.cumsum(counts)
        self._bounds = np.column_stack([ends - counts, ends]).reshape(*shape, 2)
        self._candidates = np.empty(len(cell), np.int64)
        self._candidates[(ends - counts)[cell] + set_orders["place"] - 1] = set_orders[
            "reference_index"
        ]
        # An account's own references all go in, however many they are.
        most_own = np.bincount(self._pairs.reference_account).max(initial=0)
        self._largest_set = max(self.set_size, int(most_own))

    def _refuse_missing(self, members: Integers, column: int) -> None:
        members = members[members >= 0]
        reference = members[np.isnan(self._pairs.scores[members, column])][0]
        raise InputError(
            f"pair_scores has no score for clip {self.clips['clip_id'][column]!r} against "
            f"reference {self._reference_ids[reference]!r}. Score every clip against the dev "
            "references and its own account's, and dev non_speech clips against all references."
        )
