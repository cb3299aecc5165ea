"""How an input is declared. Typing, checks and messages are all generated from this."""

from dataclasses import dataclass
from typing import Literal

ALL = "(all)"
ANYWHERE = "true"

Kind = Literal["text", "path", "choice", "label", "flag", "number", "integer", "time", "frames"]


@dataclass(frozen=True)
class Column:
    """One column of an input.

    Attributes:
        required: The source must have the column.
        blank_if: SQL over the typed row that says where a cell may be blank. An optional column
            that is blank throughout counts as absent.
        if_absent: The value when the source lacks the column.
        if_blank: The value of a blank cell, where one is allowed.
        aliases: Other headers that mean this column, the most trusted first.
        is_totalled: Outputs use `(all)` in this column, so the data may not.
        repeats: It has few distinct values for its number of rows. Only speed depends on this.
        keeps_instant: A time that also lands as `<name>_utc`, by which gaps are true across a
            change of the clocks. Without the setting `timezone` it is the local time again.
    """

    name: str
    kind: Kind
    required: bool = False
    blank_if: str = "false"
    if_absent: str | bool | None = None
    if_blank: str | bool | None = None
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    is_totalled: bool = False
    repeats: bool = False
    negative_is_unknown: bool = False
    max_distinct: int | None = None
    keeps_instant: bool = False


@dataclass(frozen=True)
class Rule:
    """A condition on the typed row that refuses the input, and the column to blame for it."""

    column: str
    broken_if: str
    expected: str


@dataclass(frozen=True)
class Input:
    """One input table.

    Attributes:
        key: Columns that no two rows share. Rows whose first key column is blank are not compared.
        one_value_per: `(a, b, condition)`: rows that meet the condition and share `a` share `b`.
        needs: Inputs without one of which this one means nothing.
        instead_of: The input that this one stands in place of, and may not come with.
        is_derived: Cutline makes it from other files, so no file is looked for under its name.
        keeps_origin: The table carries `source_file` and `source_row` for later messages.
        presence_flags: Columns that get a `has_<name>` column, true where the file has them.
    """

    name: str
    area: str
    columns: tuple[Column, ...]
    rules: tuple[Rule, ...] = ()
    key: tuple[str, ...] = ()
    one_value_per: tuple[str, str, str] | None = None
    needs: tuple[str, ...] = ()
    instead_of: str | None = None
    is_derived: bool = False
    keeps_origin: bool = False
    presence_flags: tuple[str, ...] = ()
