"""The format of an export, which docs/policy.md describes. Arrow is imported only when needed."""

import hashlib
import json
import math
import re
from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]

POLICY_FILE = "policy.json"
FORMAT = "cutline-policy"
# Raise this when an earlier release would misread an export, and keep reading the earlier formats.
FORMAT_VERSION = 1
# A name holds a digest of the content, so that a new export never changes a file of the last.
TABLE_FILE = re.compile(r"[a-z]+__[a-z_]+\.[0-9a-f]{16}\.parquet")


class Frozen:
    """An export's content, checked and in memory.

    Attributes:
        document: What policy.json holds.
        files: The bytes of each Parquet file, by name.
    """

    def __init__(self, document: Row, files: Mapping[str, bytes]) -> None:
        self.document, self.files = document, files
        self.areas: dict[str, Row] = document["areas"]
        self.settings: Row = document["settings"]
        self.checksum: str = document["checksum"]

    @classmethod
    def of(
        cls, facts: Row, small: Mapping[str, "pa.Table"], large: Mapping[str, "pa.Table"]
    ) -> "Frozen":
        """The small tables go in policy.json, and each large one in a Parquet file."""
        tables, files = {name: _inline(table) for name, table in small.items()}, {}
        for name, table in large.items():
            content = parquet_bytes(table)
            digest = hashlib.sha256(content).hexdigest()
            files[file := f"{name}.{digest[:16]}.parquet"] = content
            tables[name] = {"file": file, "sha256": digest, "n_rows": len(table)}
        document = {"format": FORMAT, "format_version": FORMAT_VERSION, **facts, "tables": tables}
        return cls(document | {"checksum": _checksum(document)}, files)

    def rows(self, name: str) -> list[Row]:
        """The rows of a table that policy.json holds."""
        table = self.document["tables"][name]
        return _decoded(table["rows"], table["columns"])

    def table(self, name: str) -> "pa.Table":
        import pyarrow as pa
        import pyarrow.parquet as pq

        table = self.document["tables"][name]
        if "file" in table:
            return pq.ParquetFile(pa.BufferReader(self.files[table["file"]])).read()
        return pa.Table.from_pylist(self.rows(name), pa.schema(table["columns"]))

    @cached_property
    def tables(self) -> dict[str, "pa.Table"]:
        return {name: self.table(name) for name in self.document["tables"]}


def parquet_bytes(table: "pa.Table") -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", write_page_checksum=True)
    return bytes(sink.getvalue())


def read_frozen(path: str | PathLike[str]) -> Frozen:
    """Read an export's folder, or its policy.json. A damaged or later export is an InputError."""
    file = Path(path) if Path(path).is_file() else Path(path, POLICY_FILE)
    if not file.is_file():
        raise InputError(f"{file} does not exist. Write it: cutline export OUT --to {path}")
    while True:
        text = file.read_bytes()
        document = _checked_document(file, text)
        try:
            listed = [table for table in document["tables"].values() if "file" in table]
            return Frozen(document, {t["file"]: _checked_file(file, t) for t in listed})
        except FileNotFoundError as error:
            # Otherwise an export has just replaced this one.
            if file.read_bytes() == text:
                raise _damaged(file, f"{Path(error.filename).name} is missing") from None


def is_ours(text: bytes) -> bool:
    """Whether this is a policy.json, however damaged."""
    return re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), text) is not None


def refuse_later(file: Path, text: bytes) -> None:
    found = re.search(rb'"format_version"\s*:\s*(\d{1,9})', text)
    if found and int(found[1]) > FORMAT_VERSION:
        raise InputError(
            f"{file} was made by a later Cutline (format {int(found[1])}). Upgrade Cutline."
        )


def _checked_document(file: Path, text: bytes) -> Row:
    if not is_ours(text):
        raise InputError(f"{file} is damaged, or was not made by `cutline export`.")
    refuse_later(file, text)
    try:
        document = json.loads(text)
    except ValueError as error:
        raise _damaged(file, f"it is not JSON ({error})") from None
    if not isinstance(document, dict) or document.get("checksum") != _checksum(document):
        raise _damaged(file, "its content has changed since the export")
    return document


def _checked_file(file: Path, table: Row) -> bytes:
    if not TABLE_FILE.fullmatch(table["file"]):
        raise _damaged(file, f"it names the file {table['file']!r}")
    content = file.with_name(table["file"]).read_bytes()
    if hashlib.sha256(content).hexdigest() != table["sha256"]:
        raise _damaged(file, f"{table['file']} has changed since the export")
    return content


def _damaged(file: Path, how: str) -> InputError:
    return InputError(f"{file} is damaged: {how}. Restore the folder, or export it again.")


def _checksum(document: Row) -> str:
    """Of the values and not the text, so that line endings and formatters leave it true."""
    content = {name: value for name, value in document.items() if name != "checksum"}
    values = json.loads(json.dumps(content), parse_int=float)
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def _inline(table: "pa.Table") -> Row:
    def plain(value: Any) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            # JSON has no such numbers. Most languages parse these spellings.
            return json.dumps(value)
        # Zero has no sign in some languages' JSON.
        return value + 0.0 if isinstance(value, float) else value

    return {
        "columns": {field.name: str(field.type) for field in table.schema},
        "rows": [{name: plain(value) for name, value in row.items()} for row in table.to_pylist()],
    }


def _decoded(rows: list[Row], columns: Mapping[str, str]) -> list[Row]:
    doubles = [name for name, kind in columns.items() if kind == "double"]
    return [row | {n: float(row[n]) for n in doubles if row[n] is not None} for row in rows]
