"""Checks on the landed table. Each is cheap, and looks for its row only once it has failed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from cutline.errors import InputError
from cutline.inputs.contracts import ALL, Column, Input, Rule
from cutline.inputs.dialects import Dialect
from cutline.inputs.messages import place, quoted
from cutline.inputs.offenders import Offenders


@dataclass(frozen=True)
class Checks:
    """The checks of one landed table.

    Attributes:
        offered: Our columns that the source has.
        offenders: Opens the source again, with row numbers.
    """

    spec: Input
    table: str
    offered: Collection[str]
    dialect: Dialect
    offenders: Callable[[], Offenders]

    def run(self) -> tuple[int, tuple[str, ...]]:
        """Refuse the table, or return its number of rows and the columns that hold a value."""
        columns = [column for column in self.spec.columns if column.name in self.offered]
        rules = [*self.spec.rules, *(rule for column in columns for rule in _rules_of(column))]
        aggregates = ["count(*) as n_rows"]
        aggregates += [f"count({c.name}) as n_{c.name}" for c in columns if not c.required]
        aggregates += [f"bool_or({rule.broken_if}) as broken_{i}" for i, rule in enumerate(rules)]
        (found,) = self.dialect.engine.rows(f"select {', '.join(aggregates)} from {self.table}")

        filled = [column for column in columns if column.required or found[f"n_{column.name}"]]
        names = tuple(column.name for column in filled)
        for i, rule in enumerate(rules):
            if found[f"broken_{i}"] and (rule.column in names or rule in self.spec.rules):
                self.offenders().check(rule.column, rule.broken_if, rule.expected)
        for column in filled:
            if column.max_distinct:
                self._check_distinct(column.name, column.max_distinct)
        if self.spec.key and self.spec.key[0] in names:
            self._check_key([name for name in self.spec.key if name in names])
        if self.spec.one_value_per and self.spec.one_value_per[1] in names:
            self._check_one_value(*self.spec.one_value_per)
        return found["n_rows"], names

    def _check_distinct(self, name: str, limit: int) -> None:
        (found,) = self.dialect.engine.rows(
            f"select count(distinct {name}) as n_values from {self.table}"
        )
        if found["n_values"] > limit:
            part = next(part for part in self.offenders().parts if name in part.cells)
            raise InputError(
                f"{part.name}, column {quoted(part.cells[name].header)}: {self.spec.name} has "
                f"{found['n_values']:,} distinct values of {name}, and the limit is {limit:,}.\n"
                "Group the values, or split the input and build each share by itself."
            )

    def _check_key(self, key: list[str]) -> None:
        if not self.dialect.may_repeat(self.table, key):
            return
        offenders = self.offenders()
        window = f"over (partition by {', '.join(key)} order by source_file, source_row)"
        rows = (
            f"(select *, row_number() {window} as occurrence, {_origin_of_first(window)}"
            f" from {offenders.rows} where {key[0]} is not null) as counted"
        )
        if row := offenders.first(key[0], "occurrence > 1", rows, ["first_file", "first_row"]):
            raise offenders.refuse(
                key[0],
                row,
                f"one row for each {' and '.join(key)}, but this is a duplicate of "
                + place(row["first_file"], row["first_row"]),
            )

    def _check_one_value(self, owner: str, name: str, condition: str) -> None:
        if not self.dialect.engine.rows(
            f"select 1 as found from {self.table} where {condition}"
            f" group by {owner} having min({name}) <> max({name}) limit 1"
        ):
            return
        offenders = self.offenders()
        window = f"over (partition by {owner} order by source_file, source_row)"
        rows = (
            f"(select *, first_value({name}) {window} as first_seen, {_origin_of_first(window)}"
            f" from {offenders.rows} where {condition}) as compared"
        )
        extra = ["first_file", "first_row", "first_seen", owner]
        if row := offenders.first(name, f"{name} <> first_seen", rows, extra):
            raise offenders.refuse(
                name,
                row,
                f"{row['first_seen']}, which {owner} {quoted(row[owner])} has in "
                f"{place(row['first_file'], row['first_row'])}. An account in both dev and test "
                "would be tested on a threshold that it helped to fit",
            )


def _origin_of_first(window: str) -> str:
    return (
        f"first_value(source_file) {window} as first_file,"
        f" first_value(source_row) {window} as first_row"
    )


def _rules_of(column: Column) -> list[Rule]:
    rules = []
    if not column.required and column.blank_if != "true":
        rules.append(
            Rule(
                column.name,
                f"{column.name} is null and not coalesce({column.blank_if}, false)",
                f"a value, since other rows give {column.name}. Fill it in, or remove the column",
            )
        )
    if column.is_totalled:
        rules.append(
            Rule(column.name, f"{column.name} = '{ALL}'", f"another name: {ALL} marks totals")
        )
    return rules
