"""The audio functions that SQL calls."""

import os
from threading import Lock

import numpy as np
import pyarrow as pa

from cutline.errors import InputError
from cutline.kernels.audio.contents import CONTENT
from cutline.kernels.audio.fingerprints import file_fingerprint
from cutline.kernels.udf import BIGINT, BLOB, BOOLEAN, DOUBLE, FLOAT, TEXT, arrow_udf, list_of, rows
from cutline.settings.audio import AudioSettings
from cutline.version import __version__

_FRAMES = list_of(list_of(FLOAT))
_WINDOWS = rows(window_key=TEXT, start_s=DOUBLE, end_s=DOUBLE, origin=TEXT)
_AUDIO_CONTENTS = rows(window_key=TEXT, **CONTENT, sample_fingerprint=BIGINT, frames=BLOB)
_SCORES = list_of(DOUBLE)
_KEYS = {"clip_key": TEXT, "content_key": TEXT}
_SCORED_CLIPS = rows(**_KEYS, reference_fingerprints=list_of(BIGINT), scores=_SCORES)
_CLIP = {"account_id": TEXT, "n_frames": BIGINT, "frames": BLOB}

# Work on small files hands the GIL over many times a file. When DuckDB's threads each bring a
# batch, they spend longer waiting for it than working, so they take turns.
_ONE_BATCH_OF_FILES = Lock()


# Declared as doubles, its arguments would take DuckDB longer to convert than they take to score.
@arrow_udf(args=[_FRAMES, _FRAMES], returns=DOUBLE, takes_any_type=True)
def dtw_score(a: pa.Array, b: pa.Array) -> pa.Array:
    """The cosine pair score of two lists of frames; NULL where either is NULL or empty."""
    from cutline.kernels.audio.pairs import pair_scores

    try:
        sides = [side.cast(_FRAMES, safe=False) for side in (a, b)]
    except pa.ArrowException:
        raise InputError("dtw_score takes two lists of frames, as [[1, 0], [0, 1]].") from None
    return pa.array(pair_scores(*sides), DOUBLE, from_pandas=True)


@arrow_udf(args=[TEXT, TEXT], returns=TEXT)
def cutline_file_key(paths: pa.Array, settings: pa.Array) -> pa.Array:
    """It stands for a file's bytes and for all that turns them into frames.

    NULL where the file cannot be read; `cutline_audio_problem` then says why.
    """
    from cutline.kernels.audio.frames import frames_key

    def or_none(path: str) -> str | None:
        try:
            return f"{file_fingerprint(path)}|{method}" if os.path.isfile(path) else None
        except OSError:
            return None

    # Another version of Cutline may compute other numbers, so it must not find this one's.
    method = f"{frames_key(_constant(settings))}|{__version__}"
    with _ONE_BATCH_OF_FILES:
        return pa.array([or_none(path) for path in paths.to_pylist()], TEXT)


@arrow_udf(args=[TEXT, _WINDOWS], returns=TEXT)
def cutline_audio_problem(paths: pa.Array, windows: pa.ListArray) -> pa.Array:
    """What decoding shows to be wrong with a file or with its windows, or NULL."""
    from cutline.kernels.audio.extraction import file_problem

    with _ONE_BATCH_OF_FILES:
        return pa.array(map(file_problem, paths.to_pylist(), windows.to_pylist()), TEXT)


@arrow_udf(args=[TEXT, _WINDOWS, TEXT, BIGINT, BIGINT], returns=_AUDIO_CONTENTS)
def cutline_audio_features(
    paths: pa.Array, windows: pa.ListArray, settings: pa.Array, n_before: pa.Array, n_all: pa.Array
) -> pa.Array:
    """A row for each window of each file. The two counts of windows are for showing progress."""
    from cutline.kernels.audio.extraction import extracted_rows

    files = list(zip(paths.to_pylist(), windows.to_pylist(), strict=True))
    with _ONE_BATCH_OF_FILES:
        found = extracted_rows(
            files, _constant(settings), min(n_before.to_pylist()), n_all[0].as_py()
        )
    offsets = pa.array(np.cumsum([0, *(len(own) for _, own in files)]), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(found, _AUDIO_CONTENTS.value_type))


def _constant(settings: pa.Array) -> AudioSettings:
    """The column holds the setting `frames_json` in every row."""
    return AudioSettings.model_validate_json(settings[0].as_py())


@arrow_udf(
    args=[
        rows(
            **_KEYS,
            **_CLIP,
            is_cohort=BOOLEAN,
            known_references=list_of(BIGINT),
            known_scores=_SCORES,
        ),
        rows(reference_index=BIGINT, **_CLIP, is_dev=BOOLEAN, fingerprint=BIGINT),
        TEXT,
    ],
    returns=_SCORED_CLIPS,
)
def cutline_score_clips(clips: pa.Array, references: pa.Array, distances: pa.Array) -> pa.Array:
    """Each clip's scores and the references' fingerprints, in the order of `reference_index`."""
    from cutline.kernels.audio.blocks import score_block

    blocks = []
    for block, panel, distance in zip(clips, references, distances.to_pylist(), strict=True):
        own = pa.Table.from_struct_array(block.values)
        ordered = pa.Table.from_struct_array(panel.values).sort_by("reference_index")
        fingerprints = np.tile(ordered["fingerprint"].to_numpy(), (len(own), 1))
        scores = score_block(own, ordered, distance)
        columns = [*map(block.values.field, _KEYS), _as_lists(fingerprints), _as_lists(scores)]
        blocks.append(pa.StructArray.from_arrays(columns, type=_SCORED_CLIPS.value_type))
    offsets = pa.array(np.cumsum([0, *map(len, blocks)]), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.concat_arrays(blocks))


@arrow_udf(args=[rows(reference_index=BIGINT, score=DOUBLE), BIGINT], returns=_SCORES)
def cutline_align_scores(pairs: pa.ListArray, n_references: pa.Array) -> pa.Array:
    """A clip's scores as a list with a place for every reference."""
    scores = np.full((len(pairs), n_references[0].as_py()), np.nan)
    index, score = (column.to_numpy() for column in pairs.flatten().flatten())
    scores[np.repeat(np.arange(len(pairs)), pairs.value_lengths().to_numpy()), index] = score
    return _as_lists(scores)


def _as_lists(matrix: np.ndarray) -> pa.ListArray:
    offsets = pa.array(np.arange(len(matrix) + 1) * matrix.shape[1], pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(matrix.ravel(), from_pandas=True))
