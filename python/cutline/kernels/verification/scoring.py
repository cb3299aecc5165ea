"""Score clips against the set that an account has in service, on the build's own kernels."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.kernels.audio.dtw import score_matrix
from cutline.kernels.audio.fingerprints import fingerprint
from cutline.kernels.audio.warping import Floats
from cutline.kernels.verification.scales import Cohort, raw_scores, tnorm_scores, top3_scores
from cutline.kernels.verification.sets import Sets
from cutline.kernels.verification.study import CONTRAST


class Reference:
    """`cohort_scores` are worked out on first use, where they are not known."""

    def __init__(self, frames: Floats, cohort_scores: Floats | None = None) -> None:
        self.frames, self.cohort_scores = frames, cohort_scores
        self.fingerprint = fingerprint(np.ascontiguousarray(frames))


def not_among(references: Sequence[Reference], held: Sequence[Reference]) -> list[Reference]:
    """Copies of a recording count once."""
    known = {reference.fingerprint for reference in held}
    return list({r.fingerprint: r for r in references if r.fingerprint not in known}.values())


def account_key(account_id: str) -> str:
    return hashlib.sha256(f"cutline account|{account_id}".encode()).hexdigest()[:32]


def seeded_order(seed: int, purpose: str, *ids: object) -> int:
    """The macro of the same name."""
    joined = "|".join(map(str, (seed, purpose, *ids))).encode()
    return int(hashlib.md5(joined, usedforsecurity=False).hexdigest()[:15], 16)


def stored_frames(clips: pa.Table) -> list[Floats]:
    return [
        np.frombuffer(blob.as_buffer(), "<f4").reshape(length, -1)
        for blob, length in zip(clips["frames"], clips["n_frames"].to_pylist(), strict=True)
    ]


def stored_references(references: pa.Table) -> list[Reference]:
    scores = [
        row.values.to_numpy() if row.is_valid else None for row in references["cohort_scores"]
    ]
    return list(map(Reference, stored_frames(references), scores))


class Scorer:
    """Nothing in it changes, so any thread may use it.

    Attributes:
        words: Those that the pool can lend a reference for.
    """

    def __init__(
        self, pool: pa.Table, cohort: pa.Table, scale: str, settings: Mapping[str, Any]
    ) -> None:
        self._scale, self._settings = scale, settings
        self._pool, self._owners = stored_references(pool), pool["account_number"].to_numpy()
        self._own: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._lent: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for at, row in enumerate(pool.drop(["frames", "cohort_scores"]).to_pylist()):
            self._own[row["account_key"], row["word"]].append(at)
            if row["is_lent"]:
                self._lent[row["word"]].append((at, row["reference_key"]))
        self.words = sorted(self._lent)
        self.n_dimensions = self._pool[0].frames.shape[1]

        self._cohort, self._cohort_word = stored_frames(cohort), cohort["word"].to_numpy()
        self._cohort_account = np.array(cohort["account_number"].to_numpy())
        self._numbers = {
            row["account_key"]: row["account_number"]
            for clips in (pool, cohort)
            for row in clips.select(["account_key", "account_number"]).to_pylist()
        }
        self._stranger = max(self._numbers.values()) + 1
        self._borrowed = lru_cache(10_000)(self._draw)
        self._top3_cohort = lru_cache(1000)(self._take_cohort)

    def reference(self, frames: Floats) -> Reference:
        reference = Reference(frames)
        self._cohort_scores(reference)
        return reference

    def n_own(self, account_id: str, word: str, enrolled: Sequence[Reference]) -> int:
        own, added = self._owned(account_key(account_id), word, enrolled)
        return len(own) + len(added)

    def scores(
        self,
        account_id: str,
        word: str,
        clips: Sequence[Floats],
        enrolled: Sequence[Reference] = (),
    ) -> Floats:
        """Each clip's score on the policy's scale, or NaN where the set or the cohort is empty."""
        key = account_key(account_id)
        account = self._numbers.get(key, self._stranger)
        own, added = self._owned(key, word, enrolled)
        room = max(self._settings["set_size"] - len(own) - len(added), 0)
        # In the pool's order the sums round as the build's do.
        pooled = sorted([*own, *self._borrowed(account_id, account, word)[:room]])
        members = [*(self._pool[at] for at in pooled), *added]
        if not members or not clips:
            return np.full(len(clips), np.nan)
        owners = np.array([*self._owners[pooled], *[account] * len(added)], np.int64)
        distance = self._settings["dtw_distance"]
        pairs = score_matrix([member.frames for member in members], clips, distance)
        # One set of all the members, which every clip meets.
        counts = (np.array([count]) for count in (account, 0, len(clips), 1, len(members)))
        sets = Sets._make([*counts, np.arange(len(members))[None]])
        if self._scale == "raw":
            return np.asarray(raw_scores(pairs, sets))
        cohort_pairs = np.array([self._cohort_scores(member) for member in members])
        if self._scale == "tnorm":
            cohort = cohort_pairs, self._cohort_account, np.ones(self._stranger + 1, bool)
            size = max(1, min(self._settings["cohort_size"], len(self._cohort)))
            return np.asarray(tnorm_scores(raw_scores(pairs, sets), sets, owners, *cohort, size))
        taken = self._top3_cohort(word if self._scale == CONTRAST else None)
        after_clips = Cohort(taken + len(clips), self._cohort_account[taken])
        return np.asarray(top3_scores(np.hstack([pairs, cohort_pairs]), sets, owners, after_clips))

    def _owned(
        self, key: str, word: str, enrolled: Sequence[Reference]
    ) -> tuple[list[int], list[Reference]]:
        """The account's references in the pool, and the others."""
        own = self._own.get((key, word), [])
        return own, not_among(enrolled, [self._pool[at] for at in own])

    def _draw(self, account_id: str, account: int, word: str) -> list[int]:
        """Others' references, in the order of int_verification__set_orders for set seed 0."""
        seed, most = self._settings["seed"], self._settings["max_pooled_per_account"]
        lent = self._lent.get(word, [])
        drawn, counts = [], Counter({account: most})
        for _, at in sorted((seeded_order(seed, "service", account_id, k), at) for at, k in lent):
            counts[lender := self._owners[at]] += 1
            if counts[lender] <= most:
                drawn.append(at)
        return drawn[: self._settings["set_size"]]

    def _take_cohort(self, without_word: str | None) -> Any:
        is_open = self._cohort_word != without_word if without_word else [True] * len(self._cohort)
        taken = np.flatnonzero(is_open)[: self._settings["cohort_size"]]
        return taken[np.argsort(self._cohort_account[taken], kind="stable")]

    def _cohort_scores(self, reference: Reference) -> Floats:
        if reference.cohort_scores is None:
            # Two threads may both get here, and then store equal scores.
            distance = self._settings["dtw_distance"]
            reference.cohort_scores = score_matrix([reference.frames], self._cohort, distance)[0]
        return reference.cohort_scores
