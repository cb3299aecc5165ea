"""A folder of audio with no table: the files' names give the rows of `clips`."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs.cells import clean
from cutline.inputs.messages import quoted

_FIELD = re.compile(r"\{(\w+)\}|\*")


def table_of_recordings(
    files: Sequence[Path], patterns: Sequence[str] | None, directory: Path
) -> pa.Table:
    """Name each file by the first pattern that fits. An account's first take is its reference."""
    names = [path.relative_to(directory).as_posix() for path in files]
    if not patterns:
        raise InputError(
            f"{directory} holds audio, such as {quoted(names[0])}, and no table. Add clips.csv, or "
            "say in cutline.yml what the names mean, as in "
            "`clip_pattern: '{word}/{account_id}_{take}.*'`."
        )
    expressions = [_compiled(pattern) for pattern in patterns]
    rows, taught = [], set()
    for name in sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name)):
        spellings = (clean(name), clean(name).removeprefix("clips/"))
        found = next(filter(None, (e.fullmatch(s) for e in expressions for s in spellings)), None)
        if not found:
            raise InputError(
                f"{quoted(name)} does not fit clip_pattern, {' or '.join(patterns)}. Rename or "
                "move the file, or give a list of patterns."
            )
        row = dict.fromkeys(("word", "split", "kind")) | found.groupdict()
        take = (row["account_id"], row["word"])
        usual = "non_speech" if not row["word"] else "mimic" if take in taught else "reference"
        taught.add(take)
        ours = {key: row[key] for key in ("account_id", "word", "split")}
        rows.append(ours | {"clip_id": name, "path": name, "kind": row["kind"] or usual})
    return pa.Table.from_pylist(rows)


def _compiled(pattern: str) -> re.Pattern[str]:
    pieces = _FIELD.split(pattern.replace("\\", "/"))
    expression = re.escape(pieces[0])
    for name, text in zip(pieces[1::2], pieces[2::2], strict=True):
        if name not in ("account_id", "word", "kind", "split"):
            expression += "[^/]*"
        elif f"(?P<{name}>" in expression:
            expression += f"(?P={name})"
        else:
            expression += f"(?P<{name}>[^/]+)"
        expression += re.escape(text)
    return re.compile(expression, re.IGNORECASE)
