"""Checks on the landed table. Each is cheap, and looks for its row only once it has failed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs.contracts.shape import ALL, ANYWHERE, Column, Input, Rule
from cutline.inputs.messages import Offence, listing, place, quoted
from cutline.inputs.typer import Tally

_IN_ORDER = "order by source_file, source_row"


@dataclass(frozen=True)
class Checks:
    """The checks of one landed table. `number_rows` lands it again with each row's origin."""

    spec: Input
    engine: Engine
    table: str
    tally: Tally
    number_rows: Callable[[], object]

    def run(self) -> list[str]:
        """Refuse the table if it breaks its contract. Return warnings."""
        rules, filled = list(self._rules()), self.tally.filled
        # The engine's statistics can answer a filter, which they cannot do for an aggregate.
        if rules and self._has(" or ".join(f"({rule.broken_if})" for rule in rules)):
            rule = next(rule for rule in rules if self._has(rule.broken_if))
            self._refuse(rule.column, rule.broken_if, lambda _: rule.expected)
        groups = [c for c in self.spec.columns if c.is_totalled and c.name in filled]
        warnings = [warning for column in groups for warning in self._check_names(column)]
        if self.spec.key and self.spec.key[0] in filled:
            self._check_key([name for name in self.spec.key if name in filled])
        if self.spec.one_value_per and self.spec.one_value_per[1] in filled:
            self._check_one_value(*self.spec.one_value_per)
        return warnings

    def _check_names(self, column: Column) -> list[str]:
        """Check the values by which results are grouped."""
        name, spellings = column.name, dict[str, list[str]]()
        values = self.engine.query(f"select distinct {name} from {self.table}")[0].drop_null()
        if column.max_distinct and len(values) > column.max_distinct:
            raise InputError(
                f"{self.spec.name} has {len(values):,} distinct values of {name}, and the "
                f"limit is {column.max_distinct:,}.\n"
                "Group the values, or split the input and build each share by itself."
            )
        if ALL in (values := sorted(values.to_pylist())):
            self._refuse(name, f"{name} = '{ALL}'", lambda _: f"another name: {ALL} marks totals")
        for value in values:
            key = normalize("NFKC", value).casefold().rstrip(".")
            spellings.setdefault(key, []).append(quoted(value))
        twins = [" and ".join(alike) for alike in spellings.values() if len(alike) > 1]
        warning = f"Of {self.spec.name}, these {name}s look alike but count apart: "
        return [f"{warning}{listing(twins)}."] if twins else []

    def _has(self, condition: str) -> bool:
        return bool(self.engine.rows(f"select 1 from {self.table} where {condition} limit 1"))

    def _rules(self) -> Iterator[Rule]:
        yield from self.spec.rules
        for column in self.spec.columns:
            name = column.name
            if name in self.tally.filled and not column.required and column.blank_if != ANYWHERE:
                yield Rule(
                    name,
                    f"{name} is null and not coalesce({column.blank_if}, false)",
                    f"a value, since other rows give {name}. Fill it in, or remove the column. "
                    "Marks such as NA and NULL are blanks",
                )

    def _check_key(self, key: list[str]) -> None:
        columns, rows = ", ".join(key), f"{self.table} where {key[0]} is not null"
        if self.engine.name == "duckdb":
            # Sorting 8 bytes a row takes a fraction of the time and memory of grouping by text.
            hashes = np.sort(self.engine.query(f"select hash({columns}) from {rows}")[0].to_numpy())
            if not (hashes[1:] == hashes[:-1]).any():
                return
        if self._has(f"{key[0]} is not null group by {columns} having count(*) > 1"):
            self._refuse(
                key[0],
                "occurrence > 1",
                lambda row: (
                    f"one row for each {' and '.join(key)}, but this is a duplicate of "
                    + place(row["first_file"], row["first_row"])
                ),
                _compared(rows, columns, key[0]),
            )

    def _check_one_value(self, owner: str, name: str, condition: str) -> None:
        if self._has(f"{condition} group by {owner} having min({name}) <> max({name})"):
            self._refuse(
                name,
                f"{name} <> first_seen",
                lambda row: (
                    f"{row['first_seen']}, which {owner} {quoted(row[owner])} has in "
                    f"{place(row['first_file'], row['first_row'])}. An account in both dev and "
                    "test would be tested on a threshold that it helped to fit"
                ),
                _compared(f"{self.table} where {condition}", owner, name),
            )

    def _refuse(
        self, name: str, condition: str, expected: Callable[..., str], rows: str | None = None
    ) -> None:
        self.number_rows()
        rows = f"{rows or self.table} where {condition}"
        (row,) = self.engine.rows(f"select * from {rows} {_IN_ORDER} limit 1")
        (counted,) = self.engine.rows(f"select count(*) as n_rows from {rows}")
        header = self.tally.headers[row["source_file"]].get(name)
        where = place(row["source_file"], row["source_row"], header or name)
        if row.get("clip_id") and name != "clip_id":
            where += f" of clip {quoted(row['clip_id'])}"
        blank = "a blank" if header else "no such column"
        found = blank if row[name] is None else quoted(str(row[name]))
        raise Offence(where, found, expected(row), counted["n_rows"]).refusal()


def _compared(rows: str, group: str, name: str) -> str:
    """Put beside each row the first row of its group."""
    window = f"over (partition by {group} {_IN_ORDER})"
    return (
        f"(select *, row_number() {window} as occurrence,"
        f" first_value({name}) {window} as first_seen,"
        f" first_value(source_file) {window} as first_file,"
        f" first_value(source_row) {window} as first_row from {rows}) as compared"
    )
