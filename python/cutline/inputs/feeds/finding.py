"""Which entries of an input folder come from a feed."""

import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from cutline.errors import InputError
from cutline.inputs.contracts import INPUTS
from cutline.inputs.headers import fold
from cutline.inputs.walking import is_skipped, walk_as_text

GZIP_MAGIC = b"\x1f\x8b"
# The tag and length of a FeedMessage's header, and then those of its version.
PROTOBUF_START = re.compile(rb"\A\x0a[\x80-\xff]?[\x00-\x7f]\x0a[\x00-\x08]")
TABLE_NAME = re.compile(r".*\.(csv|tsv|parquet|pq|xlsx)(\.\w+)?", re.IGNORECASE)

_LOOSE_NAME = re.compile(r".*\.(pb|pbf|bin|json|jsonl|xml)(\.gz)?", re.IGNORECASE)
# A name that only a response holds.
_SIGNATURE = re.compile(
    PROTOBUF_START.pattern + rb'|"entity"\s*:\s*\[|"gtfs_?[Rr]ealtime_?[Vv]ersion"\s*:'
    rb'|["<](msgHeader|OpenAPI_ServiceResponse)[">]',
)
_N_SAMPLED = 100


class Entries(list[Path]):
    """Files and folders, and as text all the files in them, which may be millions."""

    def __init__(self, entries: list[Path]) -> None:
        super().__init__(entries)
        self.files = [f for e in entries for f in (walk_as_text(e) if e.is_dir() else [str(e)])]
        sample = self.files[:: len(self.files) // _N_SAMPLED + 1]
        heads = (_head(path) for path in map(Path, sample) if not TABLE_NAME.fullmatch(path.name))
        self.are_responses = any(map(_SIGNATURE.search, heads))


def find(directory: Path) -> dict[str, list[Path]]:
    """Return the inputs that are not tables under their own names; raw responses as `Entries`."""
    named: dict[str, list[Path]] = {}
    for entry in sorted(directory.iterdir()):
        if not is_skipped(entry.name):
            named.setdefault(fold(entry.name.split(".")[0]), []).append(entry)

    def called(*names: str) -> Entries:
        return Entries([entry for name in names for entry in named.get(fold(name), [])])

    if fold("stop_visits") in named:
        return {
            name: tables
            for name in ("trips_performed", "vehicles")
            if (tables := [Path(file) for file in called(name).files if TABLE_NAME.fullmatch(file)])
        }
    found: dict[str, list[Path]] = {
        name: entries for name in ("polls", "stops") if (entries := called(name)).are_responses
    }
    if "polls" in named:
        return found
    logs = called(*(stem for stem in named if stem.startswith(fold("vehicle_positions"))))
    if logs.are_responses:
        return found | {"polls": logs}
    if logs.files:
        return found | {"vehicle_positions": list(map(Path, logs.files))}
    others = named.keys() - {fold(name) for name in INPUTS}
    if named.keys() - others <= {"stops"}:
        loose = sorted(e for stem in others for e in named[stem] if _LOOSE_NAME.fullmatch(e.name))
        if (entries := Entries([entry for entry in loose if entry.is_file()])).are_responses:
            return found | {"polls": entries}
    return found


def find_schedule(directory: Path | None, given: str | None) -> Path | None:
    """Return the static GTFS that the setting names, or else the one that lies in the folder."""
    if given:
        path = (directory or Path()) / Path(given).expanduser()
        if not path.exists():
            raise InputError(f"Setting gtfs is {given!r}: {path} does not exist.")
        return path
    likely = [
        entry
        for entry in sorted(directory.iterdir() if directory else ())
        if re.fullmatch(r"gtfs|[^._].*gtfs.*\.zip|(gtfs.*|google_transit)\.zip", entry.name.lower())
    ]
    if len(likely) > 1:
        names = " and ".join(entry.name for entry in likely)
        raise InputError(f"{names} both look like the static GTFS. Name one in the setting gtfs.")
    return likely[0] if likely else None


def schedule_files(directory: Path | None, given: str | None) -> list[Path]:
    """Return the static GTFS's zip, or the files in its folder."""
    path = find_schedule(directory, given)
    return [] if not path else sorted(path.glob("*.txt")) if path.is_dir() else [path]


def is_flattened_gtfs(source: object, renamed_from: object) -> bool:
    """Say whether a table of polls numbers its stops under GTFS-Realtime's name alone.

    Taken for `stop_seq`, that column would put every label one stop late.
    """
    if renamed_from:
        head = str(renamed_from).encode()
    elif isinstance(source, list | tuple) and source:
        head = _head(source[0])
        if head.startswith(b"PAR1"):
            with suppress(pa.ArrowException):
                head = ",".join(parquet.read_schema(source[0]).names).encode()
    else:
        head = ",".join(getattr(source, "column_names", ())).encode()
    names = set(re.findall(rb"[a-z]+", head.lower().replace(b"_", b"")))
    return b"currentstopsequence" in names and b"stopseq" not in names


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            is_zipped = file.peek(2).startswith(GZIP_MAGIC)
            return (gzip.GzipFile(fileobj=file) if is_zipped else file).read(4096)
    except (OSError, EOFError, zlib.error):
        return b""
