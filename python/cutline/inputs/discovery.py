"""Which files of a folder are which input. What could be an input is read, or refused by name."""

import re
import zipfile
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from cutline.errors import InputError
from cutline.inputs import feeds
from cutline.inputs.contracts import INPUTS
from cutline.inputs.headers import fold
from cutline.inputs.walking import is_skipped, walk
from cutline.project import SETTINGS_FILE

_READ = "parquet|parq|pq|feather|arrow|csv|tsv|tab|txt|dat|json|jsonl|ndjson|xls[xm]?"
_PACKED = "gz|gzip|zst|zstd|bz2|xz|zip|snappy"
_UNREAD = (
    "ods|xlsb|numbers|orc|avro|pkl|pickle|np[yz]|h5|hdf5|rds|rdata|sav|dta|xml|tar|tgz|7z|rar|lz4"
)
_ENDINGS = re.compile(rf"(\.({_READ}|{_PACKED}|{_UNREAD}|\d+))+$", re.IGNORECASE)
_TABLE = re.compile(r"\.(parquet|pq|csv|tsv|jsonl|ndjson|xlsx)\b", re.IGNORECASE)
_NAMES = {fold(name): name for name, spec in INPUTS.items() if not spec.is_derived}
_AUDIO = re.compile(r"\.(wav|flac|mp3|m4a|mp4|aac|ogg|oga|opus|webm|aiff?|caf|amr|3gp|wma)$", re.I)


def find_inputs(
    directory: Path | None,
    elsewhere: Mapping[str, str] | None = None,
    clip_pattern: Sequence[str] | None = None,
) -> dict[str, list[Path] | str]:
    """Return the files of each input that the folder holds, in the order of `INPUTS`.

    `elsewhere` names SQL relations, which stand in place of the folder's files for those inputs.
    """
    found: dict[str, list[Path] | str] = dict(elsewhere or {})
    if directory and not directory.is_dir():
        what = (
            "is a file: give the folder that holds it" if directory.exists() else "does not exist"
        )
        raise InputError(f"The input folder {directory} {what}.")
    try:
        if directory:
            found = {**_in_folder(directory, found.keys()), **found}
            if not found.keys() & {"clips", "trials"}:
                found |= _recordings(directory, bool(clip_pattern), is_alone=not found)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not found:
        raise InputError(
            f"{directory} holds no input. Expected a file such as predictions.csv, or a folder of "
            f"files, named one of: {', '.join(_NAMES.values())}."
            if directory
            else f"No input was given. Expected one of: {', '.join(_NAMES.values())}."
        )
    called = {name: name if isinstance(s, str) else s[0].name for name, s in found.items()}
    for name in found:
        spec = INPUTS[name]
        if spec.instead_of in found:
            raise InputError(
                f"Found both {called[spec.instead_of]} and {called[name]}. "
                f"{name} stand in place of {spec.instead_of}: keep one of the two."
            )
        if spec.needs and not found.keys() & spec.needs:
            raise InputError(f"{called[name]} needs the input {' or '.join(spec.needs)} beside it.")
    return {name: found[name] for name in INPUTS if name in found}


def holds_both_labelled_inputs(directory: Path) -> bool:
    """Say whether the folder has both of the inputs that `positive_label` applies to."""
    return {"predictions", "trials"} <= {fold(_stem(entry)) for entry in directory.iterdir()}


def unread_tables(directory: Path, read: Collection[Path]) -> list[str]:
    """Name the folder's tables that are no input's."""
    return [
        entry.name
        for entry in sorted(directory.glob("*.*"))
        if _TABLE.search(entry.name) and entry not in read and not is_skipped(entry.name)
        if not fold(entry.name).startswith(tuple(map(fold, INPUTS)))
    ]


def is_audio(path: Path) -> bool:
    """Go by the name."""
    return bool(_AUDIO.search(path.name))


def _stem(path: Path) -> str:
    return _ENDINGS.sub("", path.name)


def _recordings(directory: Path, has_pattern: bool, *, is_alone: bool) -> dict[str, list[Path]]:
    """Without a pattern, landing refuses audio that would otherwise be passed over."""
    near = ("*", "*/*", "*/*/*") if is_alone else ("clips/*", "clips/*/*")
    if not has_pattern and not any(is_audio(path) for at in near for path in directory.glob(at)):
        return {}
    if not (audio := list(filter(is_audio, walk(directory)))):
        raise InputError(f"clip_pattern is set, and {directory} holds no audio.")
    return {"clips": audio}


def _in_folder(directory: Path, given: Collection[str]) -> dict[str, list[Path]]:
    from_feeds = feeds.find(directory)
    taken = {path.parts[len(directory.parts)] for files in from_feeds.values() for path in files}
    found, owners = dict[str, list[Path]](), dict[str, str]()
    for entry in sorted(directory.iterdir()):
        _refuse_stray_settings(entry)
        if is_skipped(entry.name) or is_audio(entry) or entry.name in taken:
            continue
        name, shown = _NAMES.get(fold(_stem(entry))), entry.name + "/" * entry.is_dir()
        meant = name or _resembled(_stem(entry))
        if not meant or meant in given or not (files := _tables_at(entry, is_input=bool(name))):
            continue
        if not name:
            proper = meant + shown.removeprefix(_stem(entry))
            raise InputError(
                f"{shown} is not the name of an input."
                + f" Did you mean {proper}?" * (not (directory / proper).exists())
                + f"\nTo read it with other files, put them all in a folder {meant}/. "
                "To leave it out, start its name with _."
            )
        if name in found:
            raise InputError(
                f"{owners[name]} and {shown} are both the input {name}. Keep one, or move the "
                f"files into a folder {name}/ to read them together."
            )
        for path in files:
            if re.search(rf"\.({_UNREAD})(\.({_PACKED}))?$", path.name.lower()):
                raise InputError(
                    f"{path.relative_to(directory)} is not in a format that Cutline reads. Save it "
                    "as Parquet, CSV, JSON or xlsx. If it is not data, move it."
                )
        found[name], owners[name] = files, shown
    return from_feeds | found


def _resembled(stem: str) -> str | None:
    """Return the input that a name such as predictions_2, test-trials or prediction is like."""
    words = re.sub(r"[\W\d_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", stem).lower())
    names = list(_NAMES.values())
    close = get_close_matches(words.strip("_"), names, 1, 0.82)
    return next(iter([name for name in names if f"_{name}_" in f"_{words}_"] + close), None)


def _tables_at(entry: Path, *, is_input: bool) -> list[Path]:
    if not entry.is_dir():
        if entry.suffix.lower() == ".zip" and zipfile.is_zipfile(entry):
            with zipfile.ZipFile(entry) as archive:
                if any(map(_AUDIO.search, archive.namelist())):
                    return []
        return [entry] if _ENDINGS.search(entry.name) or not entry.suffix else []
    files = walk(entry)
    if is_input and not files and entry.name != "clips":
        raise InputError(f"{entry.name}/ holds no files. Add the input's, or remove the folder.")
    # Beside audio lie transcripts and other notes, and only what is plainly a table counts.
    if not is_input or any(map(is_audio, files)):
        return [path for path in files if _TABLE.search(path.name)]
    return files


def _refuse_stray_settings(entry: Path) -> None:
    """Settings under a name that is nearly right would be ignored without a word."""
    if re.fullmatch(r"cutline ?(\(\d\))?\.ya?ml(\.txt|\.ya?ml)?", entry.name, re.IGNORECASE):
        settings = entry.with_name(SETTINGS_FILE)
        if not (settings.exists() and settings.samefile(entry)):
            raise InputError(f"{entry}: settings are read from {SETTINGS_FILE}. Rename the file.")
