"""Which of a source's columns are ours."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from cutline.errors import InputError
from cutline.inputs.contracts import Column, Input
from cutline.inputs.messages import listing, quoted

MAX_TITLE_ROWS = 100


def fold(name: str) -> str:
    """Reduce a name to what tells it apart: `Account ID` and `accountId` are `accountid`."""
    return re.sub(r"[\s_.\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class Headers:
    """An input's column names, with the user's own names for them from the `columns` setting."""

    spec: Input
    renames: Mapping[str, str | None]

    def known_names(self, row: Iterable[str]) -> set[str]:
        """Return our names for the columns that a row's cells name."""
        cells = {fold(cell) for cell in row}
        return {c.name for c in self.spec.columns if cells & set(map(fold, self._names(c)))}

    def count_known(self, row: Iterable[str]) -> int:
        """Count our columns among a row's cells."""
        return len(self.known_names(row))

    def is_header(self, row: Iterable[str]) -> bool:
        """Say whether a row names every required column."""
        known = self.known_names(row)
        return all(column.name in known for column in self.spec.columns if column.required)

    def likeness(self, row: Sequence[str]) -> tuple[bool, int]:
        """Rank a row as a header."""
        return self.is_header(row), self.count_known(row)

    def find(self, rows: Sequence[Sequence[str]]) -> int:
        """Return the index of the header among a file's first rows, or of the row most like one."""
        for index, row in enumerate(rows):
            if self.is_header(row):
                return index
        return max(range(len(rows)), key=lambda i: (self.count_known(rows[i]), any(rows[i])))

    def match(self, header: Sequence[str], source: str) -> dict[str, int]:
        """Return the position of each of our columns in the header, or refuse it."""
        positions = {
            column.name: position
            for column in self.spec.columns
            if (position := self._position(column, header, source)) is not None
        }
        for column in self.spec.columns:
            if column.name not in positions and (column.required or self.renames.get(column.name)):
                raise self._missing(column, header, positions, source)
        return positions

    def near_misses(self, header: Sequence[str], positions: Mapping[str, int]) -> list[str]:
        """Describe ignored columns that look like an optional column which the source lacks."""
        unused = _unused(header, positions)
        return [
            f"The column {quoted(unused[close[0]])} of {self.spec.name} is ignored. If it is "
            f"{column.name}, rename it or set {self._setting(column, unused[close[0]])}."
            for column in self.spec.columns
            if column.name not in positions and column.name not in self.renames
            if (close := _resembling(fold(column.name), unused))
        ]

    def _names(self, column: Column) -> list[str]:
        if column.name in self.renames:
            theirs = self.renames[column.name]
            return [theirs] if theirs else []
        # A column given another meaning loses its own, except an id, which can serve twice.
        taken = {fold(theirs) for theirs in self.renames.values() if theirs}
        return [
            name
            for name in (column.name, *column.aliases)
            if fold(name) not in taken or column.name.endswith("_id")
        ]

    def _position(self, column: Column, header: Sequence[str], source: str) -> int | None:
        for name in self._names(column):
            matches = [i for i, cell in enumerate(header) if fold(cell) == fold(name)]
            if column.name in self.renames:
                matches = [i for i in matches if header[i] == name] or matches
            if len(matches) > 1:
                twins = " and ".join(f"{quoted(header[i])} (column {i + 1})" for i in matches)
                raise InputError(f"{source}: {twins} are both {column.name}. Keep one of them.")
            if matches:
                return matches[0]
        return None

    def _missing(
        self, column: Column, header: Sequence[str], positions: Mapping[str, int], source: str
    ) -> InputError:
        wanted = self.renames.get(column.name) or column.name
        unused = _unused(header, positions)
        close = get_close_matches(fold(wanted), unused, 1, 0.6)
        why = f", which the columns setting gives for {column.name}" * (wanted != column.name)
        guess = f" Did you mean {quoted(unused[close[0]])}?" if close else ""
        return InputError(
            f"{source} has no column {quoted(wanted)}{why}.{guess}\n"
            f"Its columns are: {listing([quoted(cell) for cell in header if cell.strip()])}.\n"
            "Rename the column, or name it in cutline.yml: "
            + self._setting(column, unused[close[0]] if close else "YOUR_COLUMN")
        )

    def _setting(self, column: Column, theirs: str) -> str:
        return f"columns: {{{self.spec.name}: {{{column.name}: {theirs.strip()}}}}}"


def _unused(header: Sequence[str], positions: Mapping[str, int]) -> dict[str, str]:
    return {fold(cell): cell for i, cell in enumerate(header) if i not in positions.values()}


def _resembling(name: str, others: Iterable[str]) -> list[str]:
    # The same first letter keeps `height` from passing for `weight`.
    alike = [other for other in others if other[:1] == name[0]]
    return get_close_matches(name, alike, 1, 0.8) or [
        other for other in others if other in (f"sample{name}", f"{name}name", f"{name}id")
    ]
