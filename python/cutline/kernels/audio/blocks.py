"""Score a block of clips against the references, computing only the pairs not yet known."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cutline.kernels.audio import dtw
from cutline.kernels.audio.warping import Floats, Indexes


def score_block(clips: pa.Table, references: pa.Table, distance: str) -> Floats:
    """Scores of (clips, references), with NaN for a pair that no trial or cohort needs."""
    is_dev = references["is_dev"].to_numpy()
    accounts = references["account_id"].combine_chunks().dictionary_encode()
    code_of = {name: code for code, name in enumerate(accounts.dictionary.to_pylist())}
    own_code = np.array([code_of.get(name, -1) for name in clips["account_id"].to_pylist()])
    is_own = own_code[:, None] == accounts.indices.to_numpy()
    needed = is_dev | is_own | clips["is_cohort"].to_numpy()[:, None]

    scores = np.where(needed, _known_scores(clips, references["fingerprint"].to_numpy()), np.nan)
    missing = needed & np.isnan(scores)
    clip_frames, reference_frames = _frames(clips), _frames(references)
    # Taken apart, the dev references make one large rectangle, where the kernel is fastest.
    for pending in (missing & is_dev, missing & ~is_dev):
        for rows, columns in _rectangles(pending):
            scores[np.ix_(rows, columns)] = dtw.score_matrix(
                [clip_frames[row] for row in rows],
                [reference_frames[column] for column in columns],
                distance,
            )
    return scores


def _known_scores(clips: pa.Table, fingerprints: Indexes) -> Floats:
    """The last build's scores, moved to where their references stand now."""
    known = np.full((len(clips), len(fingerprints)), np.nan)
    earlier = zip(clips["known_references"], clips["known_scores"], strict=True)
    for row, (references, scores) in enumerate(earlier):
        if scores.is_valid:
            values = scores.values.to_numpy(zero_copy_only=False)
            is_scored = ~np.isnan(values)
            keys, values = references.values.to_numpy()[is_scored], values[is_scored]
            if len(keys):
                order = keys.argsort()
                nearest = order.take(keys.searchsorted(fingerprints, sorter=order), mode="clip")
                known[row] = np.where(keys[nearest] == fingerprints, values[nearest], np.nan)
    return known


def _rectangles(pending: NDArray[np.bool_]) -> list[tuple[Indexes, Indexes]]:
    """The rows that want the same columns, with those columns."""
    rows_wanting = defaultdict(list)
    for row in np.flatnonzero(pending.any(axis=1)):
        rows_wanting[pending[row].tobytes()].append(row)
    return [(np.array(rows), np.flatnonzero(pending[rows[0]])) for rows in rows_wanting.values()]


def _frames(clips: pa.Table) -> list[Floats]:
    return [
        np.frombuffer(blob.as_buffer(), np.float32).reshape(length, -1)
        for blob, length in zip(clips["frames"], clips["n_frames"].to_pylist(), strict=True)
    ]
