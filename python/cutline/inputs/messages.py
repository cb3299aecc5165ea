"""The shape of a refusal: where, what was found, what was expected and how many more."""

from collections.abc import Sequence

from cutline.errors import InputError

_MAX_SHOWN_CHARACTERS = 60
MAX_LISTED = 12


def quoted(value: str) -> str:
    """Show a user's value on one line, cut short and with control characters escaped."""
    if len(value) > _MAX_SHOWN_CHARACTERS:
        value = value[: _MAX_SHOWN_CHARACTERS - 3] + "..."
    return repr(value)


def listing(items: Sequence[str]) -> str:
    """Join the first few items."""
    return ", ".join(items[:MAX_LISTED]) + ", ..." * (len(items) > MAX_LISTED) or "none"


def place(source: str, row: int | None) -> str:
    """Name a row. A table in a catalog has no row numbers."""
    return source if row is None else f"{source}, row {row}"


def refusal(where: str, found: str, expected: str, n_rows: int) -> InputError:
    """Refuse `n_rows` rows, by the first of them."""
    more = n_rows - 1
    others = (
        f"{more:,} more rows are" if more > 1 else "1 more row is" if more else "No other row is"
    )
    ending = "" if expected.endswith("?") else "."
    return InputError(f"{where}: found {found}.\nExpected {expected}{ending}\n{others} like it.")
