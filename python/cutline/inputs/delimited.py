"""CSV and TSV. DuckDB reads every cell as text, and guesses nothing."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb

from cutline.errors import InputError
from cutline.inputs.dialects import local_literal, local_path
from cutline.inputs.headers import MAX_TITLE_ROWS, Headers
from cutline.inputs.messages import place, quoted, refusal
from cutline.inputs.parts import (
    Cell,
    IrregularError,
    Opening,
    Part,
    has_empty_lines,
    is_gzipped,
    open_bytes,
    read_text,
    select_cells,
    with_partitions,
)

_DELIMITERS = ",\t;|"
_HEAD_BYTES = 1 << 18
# A row of features can be this long. DuckDB's buffers grow with it, so it is not the default.
MAX_ROW_BYTES = 1 << 26


@dataclass(frozen=True)
class Layout:
    """Where a file's table is. `n_skipped` rows of the file come before its header."""

    path: Path
    delimiter: str
    header: Sequence[str]
    header_row: int
    n_skipped: int
    is_rewritten: bool = False

    def scan(self, *, has_long_rows: bool = False, skips_header: bool = True) -> str:
        """Return a FROM item whose columns are `c0`, `c1` and so on."""
        columns = ", ".join(f"c{i}: 'varchar'" for i in range(len(self.header)))
        sizes = f", max_line_size = {MAX_ROW_BYTES}, buffer_size = {MAX_ROW_BYTES}"
        return (
            f"read_csv({local_path(self.path)}, auto_detect = false, columns = {{{columns}}},"
            f" delim = {local_literal(self.delimiter)}, quote = '\"', escape = '\"',"
            f" skip = {self.n_skipped}, header = {skips_header}, hive_partitioning = false,"
            f" compression = '{'gzip' if is_gzipped(self.path) else 'none'}'"
            f"{sizes * has_long_rows})"
        )


def open_delimited(path: Path, opening: Opening) -> Part:
    """Open the file itself where DuckDB can read it, and otherwise a tidied copy."""
    csv.field_size_limit(MAX_ROW_BYTES)
    layout = _layout(path, opening.headers)
    if not opening.is_careful:
        if layout is None or layout.n_skipped or not opening.headers.count_known(layout.header):
            raise IrregularError
        if opening.needs_row_numbers and has_empty_lines(path):
            raise IrregularError
        return part_of(layout, opening)
    if layout and _is_regular(layout, opening):
        return part_of(layout, opening)

    copy = opening.scratch_file()
    copy.write_bytes(read_text(path, opening.name).encode())
    layout = _layout(copy, opening.headers)
    if layout is None:
        raise InputError(f"{opening.name} is empty. Expected a header and at least one row.")
    if not _is_regular(layout, opening):
        rows = _records(layout, opening.name)
        layout = write_rows(rows, layout.header, layout.header_row, opening, layout.delimiter)
    return part_of(layout, opening)


def part_of(layout: Layout, opening: Opening) -> Part:
    """Describe a regular file."""
    own = [Cell(header, f"c{i}") for i, header in enumerate(layout.header)]
    offered = with_partitions(own, opening.partitions)
    cells, warnings = select_cells(opening.headers, opening.name, offered)
    is_empty = " and ".join(f"coalesce(trim({cell.sql}), '') = ''" for cell in own)
    is_header = " and ".join(
        f"coalesce(ltrim({cell.sql}, chr(65279)), '') = {local_literal(cell.header)}"
        for cell in own
    )
    return Part(
        opening.name,
        layout.scan(has_long_rows="features" in cells or layout.is_rewritten),
        cells,
        row=f"row_number() over () + {layout.header_row}",
        is_filler=f"case when {is_empty} then true when {is_header} then true else false end",
        has_semicolons=layout.delimiter == ";",
        warnings=warnings,
    )


def write_rows(
    rows: Iterable[Sequence[str]],
    header: Sequence[str],
    header_row: int,
    opening: Opening,
    delimiter: str = ",",
) -> Layout:
    """Write a regular file with a record for each row, refusing rows that do not fit the header."""
    positions = opening.headers.match([*header, *_new_keys(header, opening)], opening.name)
    required = [positions[c.name] for c in opening.headers.spec.columns if c.required]
    width = len(header)
    # Some programs leave out a row's last cells when they are blank. A row that ends before a
    # required column is more likely cut short.
    min_width = 1 + max((position for position in required if position < width), default=0)
    misfits: list[tuple[int, Sequence[str]]] = []
    n_misfits = 0
    path = opening.scratch_file()
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerow(header)
        for number, row in enumerate(rows, header_row + 1):
            if len(row) == width:
                writer.writerow(row)
            elif "".join(row[width:] if len(row) >= min_width else row).strip():
                misfits = misfits or [(number, row)]
                n_misfits += 1
            else:
                writer.writerow([*row[:width], *[""] * (width - len(row))])
    for number, row in misfits:
        hint = f". Put quotes around a value that holds {delimiter!r}" * (len(row) > width)
        raise refusal(
            place(opening.name, number),
            f"{len(row)} field{'s' * (len(row) > 1)} in {quoted(delimiter.join(row))}",
            f"{width} fields, as in the header{hint}",
            n_misfits,
        )
    return Layout(path, delimiter, header, header_row, n_skipped=0, is_rewritten=True)


def _new_keys(header: Sequence[str], opening: Opening) -> list[str]:
    return [key for key in opening.partitions if key not in header]


def _layout(path: Path, headers: Headers) -> Layout | None:
    """Find the delimiter and the row under which the most of our columns appear."""
    with open_bytes(path) as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8-sig", errors="replace")
    if not head.strip():
        return None
    layouts = []
    for delimiter in _DELIMITERS:
        if delimiter == "," or delimiter in head:
            lines = io.StringIO(head, newline=None)
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            rows = list(itertools.islice(reader, MAX_TITLE_ROWS + 1))
            index = headers.find(rows)
            layouts.append(Layout(path, delimiter, rows[index], index + 1, index))
    return max(layouts, key=lambda found: (headers.likeness(found.header), len(found.header)))


def _is_regular(layout: Layout, opening: Opening) -> bool:
    """Say whether DuckDB finds the same header, reads every row and skips none."""
    if not layout.header or has_empty_lines(layout.path, layout.n_skipped):
        return False
    has_frames = "features" in opening.headers.known_names(layout.header)
    scan = layout.scan(has_long_rows=has_frames, skips_header=False)
    try:
        first = opening.local.execute(f"select * from {scan} limit 1").fetchone() or ()
        opening.local.execute(f"select count(columns(*)) from {scan}").fetchall()
    except duckdb.Error:
        return False
    return [(cell or "").strip() for cell in first] == [cell.strip() for cell in layout.header]


def _records(layout: Layout, name: str) -> Iterator[list[str]]:
    """Yield the rows below the header. Titles are free text, but data must be quoted properly."""
    with layout.path.open(encoding="utf-8", newline="") as stream:
        reader = partial(csv.reader, stream, delimiter=layout.delimiter, skipinitialspace=True)
        number = len(list(itertools.islice(reader(), layout.header_row)))
        try:
            for row in reader(strict=True):
                number += 1
                yield row
        except csv.Error as error:
            raise InputError(
                f"{place(name, number + 1)}: a quoted value does not end where it should.\n"
                'Expected a closing quote before the next field, and "" for a quote inside a value.'
            ) from error
