"""The shape of a refusal: where, what was found, what was expected and how many more."""

from collections.abc import Sequence
from dataclasses import dataclass

from cutline.errors import InputError

_MAX_SHOWN_CHARACTERS = 60
_MAX_LISTED = 12


@dataclass
class Offence:
    """Rows that are refused for one cause, by the first of them."""

    where: str
    found: str
    expected: str
    n_rows: int = 1

    def refusal(self) -> InputError:
        """Word the refusal."""
        more = self.n_rows - 1
        others = {0: "No other row is", 1: "1 more row is"}.get(more, f"{more:,} more rows are")
        expected = self.expected + "." * (not self.expected.endswith("?"))
        return InputError(
            f"{self.where}: found {self.found}.\nExpected {expected}\n{others} like it."
        )


def quoted(value: str) -> str:
    """Show a user's value on one line, cut short and with control characters escaped."""
    if len(value) > _MAX_SHOWN_CHARACTERS:
        value = value[: _MAX_SHOWN_CHARACTERS - 3] + "..."
    return repr(value)


def listing(items: Sequence[str]) -> str:
    """Join the first few items."""
    return ", ".join(items[:_MAX_LISTED]) + ", ..." * (len(items) > _MAX_LISTED) or "none"


def place(source: str, row: int | None, header: str | None = None) -> str:
    """Name a row or a cell. A table on a cluster has no row numbers."""
    row_part = "" if row is None else f", row {row}"
    return source + row_part + ("" if header is None else f", column {quoted(header)}")


def unreadable(name: str, error: Exception) -> InputError:
    """Refuse a source that a library could not read, in the library's first line."""
    reason = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
    return InputError(f"{name} cannot be read: {reason}")
