"""One file or relation of an input, opened for SQL but not yet typed."""

import gzip
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

import duckdb

from cutline.errors import InputError
from cutline.inputs.dialects import Family, local_literal
from cutline.inputs.headers import Headers

# Unicode, and what Excel writes on Korean and Western Windows, strictest first. A table has too few
# words to judge by its look: the library's own ranking takes some UTF-8 and CP949 for each other.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp949", "cp1252", "utf_16_le", "utf_16_be"]
_BLOCK_BYTES = 1 << 22


class IrregularError(Exception):
    """The source cannot be read as it stands, and needs the careful pass."""


@dataclass(frozen=True)
class Cell:
    """Where a part keeps one of our columns."""

    header: str
    sql: str
    family: Family = "text"


@dataclass(frozen=True)
class Part:
    """A source of rows.

    Attributes:
        name: What messages call it.
        relation: A FROM item.
        cells: Our columns that it has.
        row: SQL for the row's number, as the user would count it.
        is_filler: SQL for a row that holds no data, such as `,,,` or a repeated header.
        has_semicolons: Its fields are split by semicolons, as where the decimal mark is a comma.
    """

    name: str
    relation: str
    cells: dict[str, Cell]
    row: str
    is_filler: str = "false"
    has_semicolons: bool = False
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Opening:
    """What is needed to open a file.

    Attributes:
        partitions: Columns that the file's folders give it, as in `model=a/part-0.parquet`.
        local: The DuckDB that reads text files.
        is_careful: Make sure that every row can be read, and that row numbers are exact.
    """

    name: str
    headers: Headers
    partitions: dict[str, str]
    local: duckdb.DuckDBPyConnection
    scratch: Path
    is_careful: bool
    _counter: Iterator[int] = field(default_factory=itertools.count)

    @property
    def needs_row_numbers(self) -> bool:
        """Say whether row numbers will be shown or kept, and so must be exact."""
        return self.is_careful or self.headers.spec.keeps_origin

    def scratch_file(self) -> Path:
        """Return a new path that lasts until the input has landed."""
        self.scratch.mkdir(exist_ok=True)
        return self.scratch / f"copy{next(self._counter)}"


def open_bytes(path: Path) -> IO[bytes]:
    """Open a file that may be gzipped."""
    return cast("IO[bytes]", gzip.open(path)) if is_gzipped(path) else path.open("rb")


def is_gzipped(path: Path) -> bool:
    """Go by the name, as DuckDB does."""
    return path.suffix.lower() == ".gz"


def has_empty_lines(path: Path, n_skipped: int = 0) -> bool:
    """Look for empty lines: DuckDB passes over them, which puts later row numbers out."""
    with open_bytes(path) as stream:
        for _ in range(n_skipped):
            stream.readline()
        carried = b"\n"
        while block := stream.read(_BLOCK_BYTES):
            text = carried + block
            body = text.rstrip(b"\r\n")
            if b"\n\n" in body or (b"\r" in body and (b"\n\r" in body or b"\r\r" in body)):
                return True
            carried = text[len(body) :]
    return False


def read_text(path: Path, name: str) -> str:
    """Return a file's text, with plain line endings."""
    from charset_normalizer import from_bytes

    with open_bytes(path) as stream:
        matches = from_bytes(stream.read(), cp_isolation=_ENCODINGS, threshold=math.inf)
    texts = [match for match in matches if "\0" not in str(match)]
    if not texts:
        raise InputError(f"{name} is not text in an encoding that Cutline reads. Save it as UTF-8.")
    text = str(min(texts, key=lambda match: _ENCODINGS.index(match.encoding)))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def select_cells(
    headers: Headers, name: str, offered: Sequence[Cell]
) -> tuple[dict[str, Cell], list[str]]:
    """Pick our columns from those on offer, with warnings about near misses."""
    header = [cell.header for cell in offered]
    positions = headers.match(header, name)
    cells = {ours: offered[position] for ours, position in positions.items()}
    return cells, headers.near_misses(header, positions)


def with_partitions(
    own: Sequence[Cell],
    partitions: dict[str, str],
    literal: Callable[[str], str] = local_literal,
) -> list[Cell]:
    """Add the columns given by folder names to a file's own."""
    taken = {cell.header for cell in own}
    return [*own, *(Cell(k, literal(value)) for k, value in partitions.items() if k not in taken)]
