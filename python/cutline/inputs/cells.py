"""Type an array of cells. A value is null where its cell is blank or cannot be read."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import UUID

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from cutline.engine import DUCKDB_CONFIG
from cutline.kernels.audio.contents import packed

if TYPE_CHECKING:
    from cutline.settings.reading import ReadingSettings

_SPACES = "\0 \t\r\n\u00a0\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
# How R, pandas, databases and spreadsheets write a missing value.
MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n")
# The same as programs spell them, since Nan and Nat may be people.
MISSING_IDS = ("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N")
_TRUTH = {
    **dict.fromkeys(("true", "yes", "t", "y"), "1"),
    **dict.fromkeys(("false", "no", "f", "n"), "0"),
}


@dataclass
class Context:
    """What typing needs beside the cells, and what it finds out.

    Attributes:
        known: What other cells of the input have proved, such as `not day_first`.
        proved: What these cells prove. Anything new means that the input is read again.
        causes: For cells that have a remedy of their own, a mask and what was expected.
    """

    settings: "ReadingSettings"
    known: frozenset[str]
    proved: set[str]
    has_typed_numbers: bool
    causes: list[tuple[pa.Array, str]] = field(default_factory=list)

    def refuse(self, values: pa.Array, mask: pa.Array, expected: str) -> pa.Array:
        """Make the masked values null, and remember why."""
        self.causes.append((mask, expected))
        return pc.if_else(mask.fill_null(False), None, values) if mask.true_count else values

    def settle(self, readings: Mapping[str, pa.Array], expected: str) -> pa.Array:
        """Choose among readings of the same cells. One that fails where another works is out."""
        any_reading = pc.coalesce(*readings.values())
        n_unread = any_reading.null_count
        self.proved |= {f"not {name}" for name, r in readings.items() if r.null_count > n_unread}
        left = [r for name, r in readings.items() if f"not {name}" not in self.known]
        values = pc.coalesce(*left, any_reading)
        differ = (pc.not_equal(values, other) for other in left or readings.values())
        return self.refuse(values, reduce(pc.or_kleene, differ), expected)


def local_duckdb(threads: int = 1) -> duckdb.DuckDBPyConnection:
    """Return a cursor on a private database, which holds nothing and lends its functions."""
    return _database(threads).cursor()


@cache
def _database(threads: int) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config=DUCKDB_CONFIG | {"threads": threads})


def in_duckdb(cells: pa.Array, expression: str) -> pa.Array:
    """Compute an expression of `cell`."""
    with local_duckdb() as local:
        rows = local.from_arrow(pa.table({"cell": cells})).select(expression)
        return rows.to_arrow_table()[0].combine_chunks()


def each(cells: pa.Array, function: Callable[[Any], Any], result: Any = "string") -> pa.Array:
    """Call a Python function once for each distinct value."""
    coded = cells.dictionary_encode()
    values = [None if value is None else function(value) for value in coded.dictionary.to_pylist()]
    return pa.array(values, result).take(coded.indices)


def plain(cells: pa.Array) -> pa.Array:
    """Undo ways of storing that change no value. Only text stays a dictionary."""
    kind = cells.type
    if types.is_dictionary(kind):
        values = plain(cells.dictionary)
        if types.is_string(values.type):
            return pa.DictionaryArray.from_arrays(cells.indices, values)
        return values.take(cells.indices)
    if kind == pa.uuid():
        return each(cells.storage, lambda b: str(UUID(bytes=b)))
    if isinstance(kind, pa.BaseExtensionType):
        return plain(cells.storage)
    if "binary" in str(kind).partition("<")[0]:
        return each(cells.cast(pa.binary()), lambda b: b.decode(errors="backslashreplace"))
    if kind in (pa.large_string(), pa.string_view(), pa.null()):
        return cells.cast(pa.string())
    if types.is_floating(kind):
        cells = cells.cast(pa.float32()) if kind == pa.float16() else cells
        is_nan = pc.is_nan(cells)
        return pc.if_else(is_nan, None, cells) if is_nan.true_count else cells
    return cells


def as_written(cells: pa.Array) -> pa.Array:
    """Give cells as text, whatever their type."""
    if types.is_timestamp(cells.type):
        time = cells.cast(pa.timestamp("us"), safe=False).cast(pa.string())
        return pc.replace_substring_regex(
            time, r"(\.0+)?$", "Z" * bool(cells.type.tz), max_replacements=1
        )
    if types.is_nested(cells.type):
        return in_duckdb(cells, "cast(cell as varchar)")
    return cells.cast(pa.string())


def without_blanks(cells: pa.Array, markers: tuple[str, ...] = MISSING) -> pa.Array:
    """Trim text, and make null what marks a missing value."""
    text = pc.utf8_trim(as_written(cells), _SPACES)
    return pc.if_else(pc.is_in(pc.ascii_lower(text), pa.array(markers)), None, text)


def cast_as_it_is(text: pa.Array, *kinds: pa.DataType) -> pa.Array | None:
    """Cast text that is all in Arrow's own spelling, apart from blanks."""
    for tidy in (lambda cells: cells, without_blanks):
        for kind in kinds:
            with suppress(pa.ArrowInvalid):
                # A cast that fails still goes through every cell, so try a few first.
                tidy(text[:100]).cast(kind)
                return tidy(text).cast(kind)
    return None


def read_text(cells: pa.Array, markers: tuple[str, ...] = ()) -> pa.Array:
    """Trim and compose text. A number becomes its digits, if it was stored exactly."""
    if types.is_dictionary(cells.type):
        return read_text(cells.dictionary, markers).take(cells.indices)
    if types.is_nested(cells.type):
        return pa.nulls(len(cells), pa.string())
    text = as_written(cells)
    if types.is_floating(cells.type):
        # pandas turns whole ids into floats as soon as one is missing.
        is_exact = pc.less(pc.abs(cells), 2.0 ** (24 if cells.type == pa.float32() else 53))
        digits = cells.cast(pa.int64(), safe=False).cast(pa.string())
        text = pc.if_else(pc.equal(pc.floor(cells), cells), digits, text)
        return pc.if_else(is_exact, text, None)
    if text.null_count == len(text):
        return text
    ends = np.frombuffer(text.buffers()[1], np.int32, len(text) + 1, 4 * text.offset)
    data = np.frombuffer(text.buffers()[2] or b"", np.int8)[ends[0] : ends[-1]]
    shortest = pc.min(pc.binary_length(text)).as_py()
    # As signed bytes, all but printable ASCII come before "!". Such text needs no cleaning.
    if data.min(initial=127) <= ord(" ") or not shortest:
        return each(text, lambda cell: None if (name := clean(cell)) in ("", *markers) else name)
    if shortest <= max(map(len, markers), default=0):
        return pc.if_else(pc.is_in(text, pa.array(markers)), None, text)
    return text


@lru_cache(1 << 14)
def clean(text: str) -> str:
    """Trim and compose one value."""
    return unicodedata.normalize("NFC", text.strip(_SPACES).replace("\u00a0", " "))


def label_key(cell: object) -> str | None:
    """Reduce a label to what tells it apart: `Yes`, `TRUE`, `+1` and `1.0e+00` are all `1`."""
    key = clean(str(cell)).lower().replace("\u2212", "-")
    if re.fullmatch(r"[-+]?\d+([.,]\d*)?(e[-+]?\d+)?", key):
        return repr(float(key.replace(",", ".")) + 0).removesuffix(".0")
    return None if key in MISSING else _TRUTH.get(key, key)


def read_path(cell: str, directory: Path) -> str | None:
    """Make a path absolute, in the spelling that is on disk: macOS decomposes Hangul names."""
    text = cell.strip(_SPACES).replace("\\", "/")
    if text.lower() in MISSING:
        return None
    if re.match(r"[A-Za-z]:/|[a-z][a-z0-9]+://", text):
        return text
    path = directory.absolute()
    for name in [text] if text.isascii() else Path(text).parts:
        spellings = dict.fromkeys([name, clean(name), unicodedata.normalize("NFD", name)])
        found = (s for s in spellings if len(spellings) > 1 and (path / s).exists())
        path /= next(found, name)
    return path.as_posix()


def read_frames(cells: pa.Array) -> pa.Array:
    """Read lists of frames, or JSON text of them. One vector is one frame."""
    if types.is_nested(cells.type):
        is_vector = not types.is_nested(getattr(cells.type, "value_type", cells.type))
        frames = "if(cell is null, null, [cell])" if is_vector else "cell"
    else:
        cells = without_blanks(cells)
        frames = r"if(regexp_matches(cell, '^\[\s*[^\s\[\]]'), '[' || cell || ']', cell)"
    is_finite = "coalesce(list_count(f) = len(f) and isfinite(coalesce(list_sum(f), 0)), false)"
    lists = in_duckdb(
        in_duckdb(cells, f"try_cast({frames} as float[][])"),
        f"case when false not in list_transform(cell, lambda f: {is_finite}) then cell end",
    )
    return packed(lists)
