"""CSV and its kin. Arrow splits the regular blocks of a file, and `csv` the rest and the end."""

import csv
import io
import itertools
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from cutline.errors import InputError
from cutline.inputs.headers import MAX_TITLE_ROWS, Headers
from cutline.inputs.messages import place
from cutline.inputs.parts import Chunk, Part, ahead

MAX_ROW_BYTES = 1 << 26
_HEAD_BYTES = 1 << 18
_BLOCK_BYTES = 1 << 24
_TAIL_BYTES = 1 << 16
# Arrow goes over this much once for each column, which is quick while it stays in the cache.
_PARSED_BYTES = 1 << 19
_DELIMITERS = ",\t;| "
_OPEN_QUOTE = (
    "a quote opens a value and does not close it in its row.\n"
    'Expected quotes around a whole value, and "" for one inside it.'
)
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class _Layout:
    """Where a file's table is: its data follows the rows `above`, or `n_bytes`."""

    delimiter: str
    header: list[str]
    above: list[list[str]]
    sample: list[list[str]]
    n_bytes: int
    rank: tuple[int, ...]


def read_delimited(path: Path, part: Part) -> Iterator[Chunk]:
    """Read a file of UTF-8 text."""
    with path.open("rb") as stream:
        head = (stream.read(_HEAD_BYTES) + stream.readline()).decode()
        if not head.strip("\ufeff \t\r\n"):
            return
        with _long_fields():
            layouts = [_layout(head, d, part.headers) for d in _DELIMITERS if d in head + ","]
        layout = max(layouts, key=lambda found: found.rank)
        below = "".join(cell.partition("\n")[2] for cell in layout.header)
        if below.count(layout.delimiter) >= max(1, len(layout.header) - 1):
            raise InputError(f"{place(part.name, len(layout.above))}: {_OPEN_QUOTE}")
        splitter = _Splitter(part, layout.delimiter, part.choose(layout.header, layout.sample))
        part.refuse_rows_above(layout.above)
        stream.seek(layout.n_bytes)
        row = len(layout.above) + 1
        split = ahead(lambda b: (*b, splitter.regular(*b)), _blocks(stream, path), part.threads)
        for block, is_last, columns in split:
            if columns:
                n_rows = len(columns[0])
                chunk = part.chunk(columns, range(row, row + n_rows))
            else:
                chunk, n_rows = splitter.irregular(block.decode(), row, is_last)
            yield chunk
            row += n_rows


def _layout(head: str, delimiter: str, headers: Headers) -> _Layout:
    """Find the header, were this the delimiter."""
    lines = list(itertools.islice(io.StringIO(head, newline=""), 4 * MAX_TITLE_ROWS))
    # NumPy starts its header with "# ".
    tidied = (_spaced(re.sub("^\ufeff?(# +)?", "", line), delimiter) for line in lines)
    reader = csv.reader(tidied, delimiter=delimiter, skipinitialspace=True)
    read = [(row, reader.line_num) for row in itertools.islice(reader, MAX_TITLE_ROWS + 21)]
    rows, starts = [row for row, _ in read], [0, *(end for _, end in read)]
    first = next((i for i, r in enumerate(rows) if any(r) and lines[starts[i]][0] != "#"), 0)
    header, n_rows = headers.locate(rows, first)
    sample = [row for row in rows[n_rows : n_rows + 20] if any(row)]
    if sample and _has_row_names(header, sample, lines[starts[n_rows]]):
        header = ["", *header]
    is_header, n_known = headers.likeness(header)
    # Any title splits at its spaces, so a space is the last choice.
    rank = (is_header, delimiter != " " and len(header) > 1, n_known, len(header))
    n_bytes = len("".join(lines[: starts[n_rows]]).encode()) or 3 * head.startswith("\ufeff")
    return _Layout(delimiter, header, rows[:n_rows], sample, n_bytes, rank)


def _has_row_names(header: list[str], sample: list[list[str]], first_line: str) -> bool:
    """R's write.table gives no header to its first column, which is quoted or counts from 1."""
    names = [row[0] for row in sample if len(row) == len(header) + 1]
    is_counted = len(names) > 1 and names == [str(i + 1) for i in range(len(names))]
    is_named = first_line.startswith('"') and not any("." in name for name in names)
    has_last_cells = any(row[-1].strip() for row in sample)
    return len(set(names)) == len(sample) and has_last_cells and (is_counted or is_named)


def _blocks(stream: IO[bytes], path: Path) -> Iterator[tuple[bytes, bool]]:
    """Cut the file at line ends that lie outside quotes, and say which block is the last."""
    end = path.stat().st_size
    while (left := end - stream.tell()) > 0:
        size = min(_BLOCK_BYTES, left - _TAIL_BYTES) if left > _TAIL_BYTES else left
        stream.seek(size, io.SEEK_CUR)
        size += len(stream.readline())
        stream.seek(end - left)
        pieces = [stream.read(size)]
        n_quotes = pieces[0].count(b'"') if b'"' in pieces[0] else 0
        limit = min(stream.tell() + MAX_ROW_BYTES, end)
        while n_quotes % 2 and stream.tell() < limit:
            pieces.append(stream.readline())
            n_quotes += pieces[-1].count(b'"')
        yield b"".join(pieces), stream.tell() >= end


class _Splitter:
    def __init__(self, part: Part, delimiter: str, positions: list[int]) -> None:
        self.part, self.delimiter, self.positions = part, delimiter, positions
        self.width = len(part.header)
        # Between spaces, any cell of a short row may be the one that is missing.
        self.min_width = self.width if delimiter == " " else part.min_width

    def regular(self, block: bytes, is_last: bool) -> list[pa.Array] | None:
        """Return the block's columns, if each line is a row of data with the header's width."""
        has_quotes = b'"' in block
        # Arrow keeps a backslash before a quote, and the quotes of a value that follows a space.
        if is_last or (has_quotes and (b'\\"' in block or f'{self.delimiter} "'.encode() in block)):
            return None
        names = list(map(str, self.positions))
        try:
            table = pyarrow.csv.read_csv(
                # A quote that is left open swallows this empty line, and so changes the count.
                pa.BufferReader(block + b"\n" if has_quotes else block),
                pyarrow.csv.ReadOptions(
                    column_names=list(map(str, range(self.width))),
                    use_threads=False,
                    block_size=_PARSED_BYTES,
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter,
                    newlines_in_values=has_quotes,
                    ignore_empty_lines=False,
                ),
                pyarrow.csv.ConvertOptions(
                    include_columns=names,
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        if has_quotes and table.num_rows != block.count(b"\n") + 1:
            return None
        (batch,) = table.slice(0, table.num_rows - has_quotes).combine_chunks().to_batches()
        # One column with no blank and no repeat of its header shows that every row is data.
        is_all_data = any(
            not cells.null_count and (name.isdecimal() or not pc.ends_with(cells, name).true_count)
            for i, cells in zip(self.positions, batch.columns, strict=True)
            for name in [self.part.header[i]]
        )
        return batch.columns if is_all_data else None

    def irregular(self, text: str, row: int, is_last: bool) -> tuple[Chunk, int]:
        """Read with doubled quotes, with Spark's backslashes or with no quoting, whichever fits."""
        spellings = [(text, True)]
        if '\\"' in text:
            spellings.append((re.sub(r'(?<!\\)((?:\\\\)*)\\"', r'\1""', text), True))
        errors = []
        for spelling, is_quoted in spellings + [(text, False)] * ('"' in text):
            try:
                with _long_fields():
                    records = self._records(spelling, row, is_quoted=is_quoted)
                width = self.min_width if is_quoted else self.width
                return self.part.chunk_of_records(records, row, width, is_last), len(records)
            except _MergedRowsError:
                raise
            except InputError as error:
                errors.append(error)
        raise errors[0]

    def _records(self, text: str, row: int, *, is_quoted: bool) -> list[list[str]]:
        lines = io.StringIO(text, newline="").readlines()
        lines = [_spaced(line, " ") for line in lines] if self.delimiter == " " else lines
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            skipinitialspace=True,
            strict=True,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        )
        records: list[list[str]] = []
        start, refuse, ours = 0, InputError, self.positions
        try:
            for record in reader:
                if reader.line_num > start + 1 and self._are_rows(lines[start : reader.line_num]):
                    # Files split by tabs are often not quoted at all. Others could mean either.
                    refuse = InputError if self.delimiter == "\t" else _MergedRowsError
                    break
                if len(record) < self.width == lines[start].count("\t") + 1:
                    break  # Two stray quotes have joined cells.
                if not is_quoted and '"' in (c[:1] for i, c in enumerate(record) if i in ours):
                    break
                records.append(record)
                start = reader.line_num
            else:
                return records
        except csv.Error:
            pass
        raise refuse(f"{place(self.part.name, row + len(records))}: {_OPEN_QUOTE}")

    def _are_rows(self, lines: list[str]) -> bool:
        """Say whether most of a record's first lines would be rows if quotes meant nothing."""
        rows = [line.split(self.delimiter) for line in lines[:6] if line.strip()]
        are_rows = list(map(self.part.is_like_a_row, rows))
        return sum(are_rows) > max(1, len(are_rows) / 2)


class _MergedRowsError(InputError):
    """A quoted value holds what look like rows."""


def _spaced(line: str, delimiter: str) -> str:
    return line.replace("\t", " ").strip() + "\n" if delimiter == " " else line


@contextmanager
def _long_fields() -> Iterator[None]:
    """The limit is the process's, so it is put back. A cell of features passes the usual one."""
    with _ONE_AT_A_TIME:
        usual = csv.field_size_limit(MAX_ROW_BYTES)
        try:
            yield
        finally:
            csv.field_size_limit(usual)
