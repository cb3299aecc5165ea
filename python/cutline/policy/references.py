"""The file of enrolled references. It outlives a policy: any with the same features can load it."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from cutline.errors import InputError
from cutline.kernels.verification.scoring import Reference, stored_references
from cutline.policy.frozen import parquet_bytes
from cutline.policy.writing import replace_file

# By account key, then by word.
Enrolled = dict[str, dict[str, tuple[Reference, ...]]]

_MARK, _FORMAT_VERSION = "cutline_references", 1
_SCHEMA = pa.schema(
    {
        "account_key": pa.string(),
        "word": pa.string(),
        "n_frames": pa.int64(),
        "frames": pa.large_binary(),
        "cohort_scores": pa.large_list(pa.float64()),
    }
)


class Origin(NamedTuple):
    """What made the frames, and what they were scored against."""

    frames: str
    cohort: str


def write_references(path: Path, enrolled: Enrolled, origin: Origin) -> None:
    rows = [
        (key, word, len(each.frames), each.frames.astype("<f4").tobytes(), each.cohort_scores)
        for key, words in enrolled.items()
        for word, references in words.items()
        for each in references
    ]
    schema = _SCHEMA.with_metadata({_MARK: str(_FORMAT_VERSION), **origin._asdict()})
    table = pa.Table.from_pylist([dict(zip(schema.names, r, strict=True)) for r in rows], schema)
    # The frames are of people's voices.
    replace_file(path, parquet_bytes(table), new_mode=0o600)


def read_references(path: Path, origin: Origin) -> Enrolled:
    with _opened(path, origin) as file:
        try:
            table = file.read()
        except (OSError, pa.ArrowException) as error:
            raise InputError(f"{path} is damaged. Restore it from a copy. {error}") from None
    is_scored = table.schema.metadata[b"cohort"].decode() == origin.cohort
    enrolled: Enrolled = {}
    owners = table.select(["account_key", "word"]).to_pylist()
    for row, reference in zip(owners, stored_references(table), strict=True):
        words = enrolled.setdefault(row["account_key"], {})
        kept = reference if is_scored else Reference(reference.frames)
        words[row["word"]] = (*words.get(row["word"], ()), kept)
    return enrolled


def _opened(path: Path, origin: Origin) -> pq.ParquetFile:
    foreign = InputError(f"{path} is damaged, or was not made by `save_references`.")
    try:
        file = pq.ParquetFile(path, page_checksum_verification=True)
    except (OSError, pa.ArrowException):
        raise foreign from None
    facts = file.schema_arrow.metadata or {}
    version = facts.get(_MARK.encode(), b"")
    if not version.isdigit():
        raise foreign
    if int(version) > _FORMAT_VERSION:
        raise InputError(f"{path} was made by a later Cutline. Upgrade Cutline.")
    if facts.get(b"frames") != origin.frames.encode():
        raise InputError(
            f"{path} holds references made with other features than this policy's. "
            "Enrol the recordings again."
        )
    return file
