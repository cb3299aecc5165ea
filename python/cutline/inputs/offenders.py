"""Find the first row that a check refuses, and say what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from cutline.errors import InputError
from cutline.inputs import numbers, times
from cutline.inputs.cells import Reading
from cutline.inputs.contracts import Column, Input
from cutline.inputs.messages import place, quoted, refusal
from cutline.inputs.parts import Part
from cutline.inputs.selects import annotated_select
from cutline.inputs.sources import batches

_EXPECTED = {
    "text": "a name or an id, as text or as a whole number that is stored exactly",
    "path": "the path of an audio file",
    "flag": "1 or 0, true or false, or yes or no",
    "number": "a finite number",
    "integer": "a whole number, up to 2,147,483,647",
    "time": "a date and time such as 2026-08-03 07:12:25",
    "frames": "a list of frames, each a list of finite numbers, such as [[0.1, 0.2], [0.3, 0.4]]",
}


@dataclass(frozen=True)
class Offenders:
    """Searches an input's rows, with their numbers and their cells as written."""

    spec: Input
    parts: Sequence[Part]
    reading: Reading

    @property
    def rows(self) -> str:
        """Return a FROM item with the typed row, its origin and its text."""
        numbered = batches(self.parts, self.reading.dialect, is_numbered=True, skips_filler=True)
        return f"({annotated_select(self.spec, numbered, self.reading)}) as annotated"

    def first(
        self, name: str, condition: str, rows: str | None = None, extra: Sequence[str] = ()
    ) -> dict[str, Any] | None:
        """Return the first row that meets the condition, with the count of them as `n_rows`."""
        shown = ["source_file", "source_row", f"text_{name} as cell", *extra]
        shown += ["clip_id"] * self.spec.keeps_origin
        found = self.reading.dialect.engine.query(
            f"select min_by({self.reading.dialect.struct(shown)},"
            f" {self.reading.dialect.struct(shown[:2])}) as offender, count(*) as n_rows"
            f" from {rows or self.rows} where {condition}"
        ).to_pylist()[0]
        return {**found["offender"], "n_rows": found["n_rows"]} if found["n_rows"] else None

    def refuse(self, name: str, row: dict[str, Any], expected: str) -> InputError:
        """Word the refusal of a row that `first` found."""
        part = next(part for part in self.parts if part.name == row["source_file"])
        cell, text = part.cells.get(name), row["cell"]
        where = (
            f"{place(part.name, row['source_row'])}, column {quoted(cell.header if cell else name)}"
        )
        if row.get("clip_id") and name != "clip_id":
            where += f" of clip {quoted(row['clip_id'])}"
        found = quoted(text) if text and text.strip() else "a blank" if cell else "no such column"
        return refusal(where, found, expected, row["n_rows"])

    def check(self, name: str, condition: str, expected: str) -> None:
        """Refuse the first row that meets the condition, if there is one."""
        if row := self.first(name, condition):
            raise self.refuse(name, row, expected)

    def check_cells(self, expected_label: str) -> None:
        """Refuse the first column that has a cell which cannot be read."""
        flags = ", ".join(f"bool_or(bad_{c.name}) as {c.name}" for c in self.spec.columns)
        (is_bad,) = self.reading.dialect.engine.query(
            f"select {flags} from {self.rows}"
        ).to_pylist()
        for column in self.spec.columns:
            if is_bad[column.name]:
                causes = self._causes(column)
                tests = [f"{test} as cause_{i}" for i, test in enumerate(causes)]
                if row := self.first(column.name, f"bad_{column.name}", extra=tests):
                    met = [text for i, text in enumerate(causes.values()) if row[f"cause_{i}"]]
                    usual = (
                        expected_label if column.kind == "label" else _usual(column, row["cell"])
                    )
                    raise self.refuse(column.name, row, met[0] if met else usual)

    def _causes(self, column: Column) -> dict[str, str]:
        """Return tests for causes that have their own remedy, with what to say of each."""
        text, dialect = f"trim(text_{column.name})", self.reading.dialect
        causes = {}
        if column.kind in ("number", "integer"):
            style = self.reading.number_styles[column.name]
            causes[numbers.is_ambiguous(text, style, dialect)] = (
                "a number that is not ambiguous: nothing in the column settles whether this "
                "separator marks decimals or thousands. Write numbers as 1234.5"
            )
        if column.kind == "time":
            if column.name not in self.reading.date_orders:
                causes[times.is_ambiguous(text, dialect)] = (
                    "a date that is not ambiguous: the column does not settle the order of day, "
                    "month and year. Write the year first, as in 2026-08-03"
                )
            causes[dialect.matches(text, r"\d{5}(\.\d+)?|1\d{9,18}(\.\d+)?")] = (
                f"{_EXPECTED['time']}. A count of days or seconds does not give its unit or its "
                "zone: convert it to a date first"
            )
        if column.kind in ("time", "text") and not self.reading.timezone:
            causes[times.has_zone(text, dialect)] = (
                "the setting timezone, since this time has a zone and days and hours are local. "
                "Add a line such as `timezone: Asia/Seoul` to cutline.yml"
            )
        return causes


def _usual(column: Column, text: str | None) -> str:
    if column.kind != "choice":
        return (
            "a value"
            if column.kind == "text" and not (text or "").strip()
            else _EXPECTED[column.kind]
        )
    word = (text or "").strip().lower()
    close = [c for c in column.choices if word and c.startswith(word)] or get_close_matches(
        word, column.choices, 1, 0.6
    )
    return f"one of {', '.join(column.choices)}" + (f". Did you mean {close[0]}?" if close else "")
