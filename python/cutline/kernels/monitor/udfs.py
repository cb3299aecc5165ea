"""Score later clips with the scorer that a service uses, so that a check sees its very answers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from cutline.errors import InputError
from cutline.kernels.udf import BIGINT, BLOB, BOOLEAN, DOUBLE, TEXT, arrow_udf, list_of, rows

_FRAMES = {"word": TEXT, "n_frames": BIGINT, "frames": BLOB}
_STORED = {"place": BIGINT, "account_key": TEXT, "account_number": BIGINT, **_FRAMES}
_SETTINGS = {
    "dtw_distance": TEXT,
    **dict.fromkeys(("seed", "set_size", "max_pooled_per_account", "cohort_size"), BIGINT),
}
_TRIALS = rows(clip_id=TEXT, word=TEXT, score=DOUBLE)


@arrow_udf(
    args=[
        rows(clip_id=TEXT, account_id=TEXT, is_reference=BOOLEAN, **_FRAMES),
        rows(**_STORED, is_lent=BOOLEAN, reference_key=BIGINT, cohort_scores=list_of(DOUBLE)),
        rows(**_STORED),
        TEXT,
        *_SETTINGS.values(),
    ],
    returns=_TRIALS,
)
def cutline_verify_clips(*columns: pa.Array) -> pa.Array:
    """A block of whole accounts' clips; the policy's pool, cohort and scale; then the settings."""
    blocks = [list(_trials(*row)) for row in zip(*columns, strict=True)]
    return pa.array(blocks, _TRIALS, from_pandas=True)


def _trials(
    block: pa.Scalar, pool: pa.Scalar, cohort: pa.Scalar, scale: pa.Scalar, *settings: pa.Scalar
) -> Iterator[dict[str, Any]]:
    from cutline.kernels.verification.scoring import Scorer, stored_frames

    values = {name: value.as_py() for name, value in zip(_SETTINGS, settings, strict=True)}
    scorer = Scorer(_table(pool, "place"), _table(cohort, "place"), scale.as_py(), values)
    clips = _table(block, "clip_id")
    queries: dict[str, dict[str, Any]] = defaultdict(dict)
    enrolled: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for clip, frames in zip(clips.drop("frames").to_pylist(), stored_frames(clips), strict=True):
        if frames.shape[1] != scorer.n_dimensions:
            raise InputError(
                f"clips: {clip['clip_id']!r} has frames of {frames.shape[1]} values, and the "
                f"policy's have {scorer.n_dimensions}. Give clips of the kind that the study had."
            )
        if clip["is_reference"]:
            enrolled[clip["account_id"]][clip["word"]].append(scorer.reference(frames))
        else:
            queries[clip["account_id"]][clip["clip_id"]] = frames
    for account, own in queries.items():
        for word in {*scorer.words, *enrolled[account]}:
            scores = scorer.scores(account, word, list(own.values()), enrolled[account][word])
            for clip_id, score in zip(own, scores, strict=True):
                yield {"clip_id": clip_id, "word": word, "score": score}


def _table(block: pa.Scalar, order: str) -> pa.Table:
    items = block.values if block.is_valid else pa.array([], block.type.value_type)
    return pa.Table.from_batches([pa.RecordBatch.from_struct_array(items)]).sort_by(order)
