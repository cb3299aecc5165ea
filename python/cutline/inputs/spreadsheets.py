"""Workbooks. The sheet's cells are written out as text, and read as any CSV file's are."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from cutline.errors import InputError
from cutline.inputs.contracts import INPUTS
from cutline.inputs.headers import MAX_TITLE_ROWS, fold
from cutline.inputs.messages import Offence, listing, place, quoted, unreadable
from cutline.inputs.parts import Chunk, Part

# A spreadsheet keeps 15 digits of a number.
_FIRST_ROUNDED_NUMBER = 1e15
_FORMULA = re.compile(
    r'<c r="([A-Z]+)(\d+)"([^>]*)><f[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v>([^<]*)</v>)?'
)


def read_spreadsheet(path: Path, part: Part) -> Iterator[Chunk]:
    """Read the one sheet that holds the input."""
    part.has_typed_numbers, headers = True, part.headers
    if not (sheets := _read_sheets(path, part.name)):
        return
    heads = {
        t: [list(map(_text, row)) for row in s[: MAX_TITLE_ROWS + 1]] for t, s in sheets.items()
    }
    ranks = {title: headers.likeness(head[headers.find(head)]) for title, head in heads.items()}
    title = max(ranks, key=lambda title: (ranks[title], fold(title) == fold(headers.spec.name)))
    others = [other for other in sheets if other != title]
    if rivals := [t for t in others if ranks[t][0] or fold(t) in map(fold, INPUTS)]:
        raise InputError(
            f"{part.name}: the sheets {listing(list(map(quoted, [title, *rivals])))} could each be "
            "an input, and only one sheet is read. Save each as its own file; files of one input "
            f"go in a folder such as {headers.spec.name}/."
        )
    if others:
        part.notes[f"Sheets of {part.name} not read: {listing(list(map(quoted, others)))}."] = None
    header, n_above = headers.locate(heads[title])
    positions = part.choose(header, heads[title][n_above:])
    part.refuse_rows_above(heads[title][:n_above])
    rows = sheets[title][n_above:]
    unsaved = [(n, i) for n, i in _unsaved_formulas(path, title) if n > n_above and i in positions]
    ids = {c.name for c in headers.spec.columns if c.kind == "text"}
    rounded = [
        (number, i)
        for key, i in part.positions.items()
        if key in ids
        for number, row in enumerate(rows, n_above + 1)
        if isinstance(row[i], int | float) and abs(row[i]) >= _FIRST_ROUNDED_NUMBER
    ]
    for cells, found, expected in (
        (unsaved, "a formula with no saved result", "a value. Open the workbook and save it"),
        (rounded, "a number of over 15 digits", "a text cell, since rounding can merge ids"),
    ):
        for number, i in cells[:1]:
            where = place(part.name, number, header[i])
            raise Offence(where, found, expected, len(cells)).refusal()
    records = [list(map(_text, row)) for row in rows]
    yield part.chunk_of_records(records, n_above + 1, 0, is_last=True)


def _read_sheets(path: Path, name: str) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    sheets = {}
    try:
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=True)
            sheets[title] = rows = sheet.to_python(skip_empty_area=False)
            # A cell merged down a column is stored once, but meant for each row.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
    except CalamineError as error:
        raise unreadable(name, error) from error
    return {title: rows for title, rows in sheets.items() if rows}


def _unsaved_formulas(path: Path, title: str) -> Iterator[tuple[int, int]]:
    """Yield the row and position of each formula that a library wrote and nothing computed.

    openpyxl leaves the result out. XlsxWriter stores 0 for all, and asks for a recalculation.
    """
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheet = next(s for s in book.iterfind(".//{*}sheet") if s.get("name") == title)
        key = next(value for name, value in sheet.items() if name.endswith("}id"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        formulas = _FORMULA.findall(archive.read("xl/" + target.removeprefix("/xl/")).decode())
    is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    has_placeholders = is_stale and all(result in ("", "0") for *_, result in formulas)
    for letters, row, attributes, result in formulas:
        if has_placeholders or not (result or 't="str"' in attributes):
            yield int(row), sum(26**i * (ord(c) - 64) for i, c in enumerate(letters[::-1])) - 1


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
