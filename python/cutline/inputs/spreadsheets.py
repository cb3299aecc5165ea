"""xlsx. The sheet's cells are written out as text, and read as any CSV file is."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cutline.errors import InputError
from cutline.inputs.delimited import part_of, write_rows
from cutline.inputs.headers import MAX_TITLE_ROWS, fold
from cutline.inputs.messages import listing, place, quoted, refusal
from cutline.inputs.parts import Opening, Part

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# A spreadsheet keeps 15 digits of a number.
_FIRST_ROUNDED_NUMBER = 1e15

Sheet = Sequence[Sequence[object]]


def open_spreadsheet(path: Path, opening: Opening) -> Part:
    """Open the sheet that holds the input."""
    sheet = _choose(_read_sheets(path, opening.name), opening)
    index, header = _header(sheet, opening)
    rows = sheet[index + 1 :]
    layout = write_rows(([_text(cell) for cell in row] for row in rows), header, index + 1, opening)
    part = part_of(layout, opening)
    for column in opening.headers.spec.columns:
        cell = part.cells.get(column.name)
        if column.kind == "text" and cell and cell.header in header:
            position = header.index(cell.header)
            _refuse_rounded_ids([row[position] for row in rows], index + 2, cell.header, opening)
    return part


def _read_sheets(path: Path, name: str) -> dict[str, Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        sheets: dict[str, Sheet] = {
            title: _cells(book.get_sheet_by_name(title, load_merged_cells=True))
            for title in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"{name} cannot be read as an xlsx workbook: {error}.") from error
    return {title: sheet for title, sheet in sheets.items() if sheet}


def _cells(sheet: "CalamineSheet") -> Sheet:
    """Return the rows. A cell merged down a column is stored once, but meant for each row."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _choose(sheets: dict[str, Sheet], opening: Opening) -> Sheet:
    spec = opening.headers.spec
    if not sheets:
        raise InputError(f"{opening.name} is empty. Expected a header and at least one row.")
    for title, sheet in sheets.items():
        if fold(title) == fold(spec.name):
            return sheet
    headers = {title: _header(sheet, opening)[1] for title, sheet in sheets.items()}
    candidates = [quoted(title) for title in sheets if opening.headers.is_header(headers[title])]
    if len(candidates) > 1:
        raise InputError(
            f"{opening.name}: the sheets {listing(candidates)} could each be {spec.name}. Name the "
            f"one to read {spec.name}, or save each as a file in a folder {spec.name}/."
        )
    return sheets[max(sheets, key=lambda title: opening.headers.likeness(headers[title]))]


def _header(sheet: Sheet, opening: Opening) -> tuple[int, list[str]]:
    head = [[_text(cell) for cell in row] for row in sheet[: MAX_TITLE_ROWS + 1]]
    index = opening.headers.find(head)
    return index, head[index]


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _refuse_rounded_ids(
    cells: Sequence[object], first_row: int, header: str, opening: Opening
) -> None:
    rounded = [
        (row, cell)
        for row, cell in enumerate(cells, first_row)
        if isinstance(cell, int | float) and abs(cell) >= _FIRST_ROUNDED_NUMBER
    ]
    if rounded:
        row, cell = rounded[0]
        raise refusal(
            f"{place(opening.name, row)}, column {quoted(header)}",
            quoted(_text(cell)),
            "a text cell: a spreadsheet rounds numbers to 15 digits, which can merge ids",
            len(rounded),
        )
