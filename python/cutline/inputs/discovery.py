"""Which files of a folder are which input."""

import os
import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import overload

from cutline.errors import InputError
from cutline.inputs.contracts import INPUTS
from cutline.inputs.headers import fold

FORMATS = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".csv.gz": "delimited",
    ".tsv.gz": "delimited",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".jsonl.gz": "json_lines",
    ".ndjson.gz": "json_lines",
    ".xlsx": "spreadsheet",
}
_SAVE_AS = "Save it as Parquet, CSV, TSV, JSON Lines (.jsonl) or xlsx."
_UNREAD_TABLE = re.compile(
    r".*\.(json|xls[mb]?|ods|numbers|feather|arrow|orc|avro|pkl|zip|gz|bz2|xz|zst)", re.IGNORECASE
)
# Hidden files, writers' markers such as _SUCCESS, and the lock files of spreadsheet programs.
_IGNORED_PREFIXES = (".", "_", "~$")


@overload
def find_inputs(directory: Path) -> dict[str, list[Path]]: ...
@overload
def find_inputs(directory: Path, elsewhere: Mapping[str, str]) -> dict[str, list[Path] | str]: ...
def find_inputs(
    directory: Path, elsewhere: Mapping[str, str] | None = None
) -> Mapping[str, list[Path] | str]:
    """Return the files of each input that the folder holds, in the order of `INPUTS`.

    `elsewhere` names SQL relations, which stand in place of the folder's files for those inputs.
    """
    if not directory.is_dir():
        what = (
            "is a file: give the folder that holds it" if directory.exists() else "does not exist"
        )
        raise InputError(f"The input folder {directory} {what}.")
    try:
        entries = sorted(p for p in directory.iterdir() if not p.name.startswith(_IGNORED_PREFIXES))
        # Once for each entry, since thousands of audio files may lie here.
        stems = {entry: fold(_stem(entry)) for entry in entries}
        found = {
            name: source
            for name in INPUTS
            if (source := (elsewhere or {}).get(name) or _files_of(name, stems))
        }
        _refuse_near_misses(entries, found)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not found:
        raise InputError(
            f"{directory} holds no input. Expected a file such as predictions.csv, or a folder of "
            f"files, named one of: {', '.join(INPUTS)}."
        )
    called = {name: s if isinstance(s, str) else s[0].name for name, s in found.items()}
    for name in found:
        spec = INPUTS[name]
        if spec.instead_of in found:
            raise InputError(
                f"{directory} holds both {called[spec.instead_of]} and {called[name]}. "
                f"{name} stand in place of {spec.instead_of}: keep one of the two."
            )
        if spec.needs and not found.keys() & spec.needs:
            needed = " or ".join(spec.needs)
            raise InputError(f"{called[name]} needs the input {needed}, which {directory} lacks.")
    return found


def holds_both_labelled_inputs(directory: Path) -> bool:
    """Say whether the folder has both of the inputs that `positive_label` applies to."""
    return {"predictions", "trials"} <= {fold(_stem(entry)) for entry in directory.glob("*")}


def extension(path: Path) -> str | None:
    """Return the ending that says which format a file has, if it is one that we read."""
    return next(filter(path.name.lower().endswith, FORMATS), None)


def format_of(path: Path) -> str:
    """Return the format of a file that `find_inputs` gave."""
    return FORMATS[extension(path) or ".csv"]


def _stem(path: Path) -> str:
    if path.is_dir():
        return path.name.removesuffix(".parquet")
    return path.name[: -len(ending)] if (ending := extension(path)) else path.name.split(".")[0]


def _files_of(name: str, stems: dict[Path, str]) -> list[Path]:
    wanted = fold(name)
    named = [entry for entry, stem in stems.items() if stem == wanted]
    sources = {entry: files for entry in named if (files := _tables_at(entry))}
    if len(sources) > 1:
        listed = " and ".join(entry.name + "/" * entry.is_dir() for entry in sources)
        raise InputError(
            f"{listed} are both the input {name}. Keep one, or move the files into a folder "
            f"{name}/ to read them together."
        )
    if not sources:
        for entry in named:
            if not entry.is_dir():
                raise InputError(f"{entry.name} is not in a format that Cutline reads. {_SAVE_AS}")
    return next(iter(sources.values()), [])


def _tables_at(entry: Path) -> list[Path]:
    if not entry.is_dir():
        return [entry] if extension(entry) else []
    if (entry / "_delta_log").exists():
        raise InputError(
            f"{entry.name}/ is a Delta table, whose files may hold deleted rows. Export it to "
            "Parquet, or point the input at the table in its catalog."
        )
    files = _walk(entry)
    # In a folder, a .txt file is more likely a note than a table.
    tables = [path for path in files if extension(path) not in (None, ".txt")]
    for path in files:
        if tables and not extension(path) and _UNREAD_TABLE.fullmatch(path.name):
            raise InputError(
                f"{path.relative_to(entry.parent)} is not in a format that Cutline reads, so its "
                f"rows would be left out. {_SAVE_AS} If it is not data, move it."
            )
    return tables


def _walk(folder: Path) -> list[Path]:
    def stop(error: OSError) -> None:
        raise error

    files = []
    for parent, folders, names in os.walk(folder, onerror=stop, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(_IGNORED_PREFIXES)]
        files += [Path(parent, name) for name in names if not name.startswith(_IGNORED_PREFIXES)]
    return sorted(files)


def _refuse_near_misses(entries: list[Path], found: Collection[str]) -> None:
    """Refuse a table that is named nearly as an input which would otherwise be skipped."""
    absent = [name for name in INPUTS if name not in found]
    for entry in entries:
        if not extension(entry) and not entry.is_dir():
            continue
        stem = _stem(entry).lower()
        if any(fold(stem) == fold(name) for name in INPUTS):
            continue
        meant = get_close_matches(stem, absent, 1, 0.82) or [
            name for name in absent if re.fullmatch(rf"{name} ?(\(\d+\)|-? ?copy|\.\w+)", stem)
        ]
        if meant and (not entry.is_dir() or any(map(extension, _walk(entry)))):
            raise InputError(
                f"{entry.name} is not the name of an input. Did you mean "
                f"{meant[0]}{extension(entry) or '/'}? Rename it, or move it out of the folder."
            )
