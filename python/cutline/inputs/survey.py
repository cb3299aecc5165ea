"""What only a whole column can settle: its decimal mark, its order of dates, and if it is blank."""

from collections.abc import Sequence
from dataclasses import replace

from cutline.inputs import numbers, times
from cutline.inputs.cells import Reading
from cutline.inputs.contracts import Column, Input
from cutline.inputs.sources import Batch

_NUMERIC = ("number", "integer")
_ORDERS: tuple[times.DateOrder, ...] = ("day_first", "month_first")


def settle_columns(
    spec: Input, batches: Sequence[Batch], reading: Reading, *, has_semicolons: bool
) -> Reading:
    """Look at every row, and return a reading that fits what the columns prove."""
    seen: dict[str, set[str]] = {column.name: set() for column in spec.columns}
    for batch in batches:
        tests = [
            (column.name, fact, condition)
            for column in spec.columns
            if column.name in batch.families
            for fact, condition in _evidence(column, batch, reading).items()
        ]
        aggregates = ["count(*)", *(f"bool_or({test}) as {n}_{fact}" for n, fact, test in tests)]
        (found,) = reading.dialect.engine.rows(
            f"select {', '.join(aggregates)} from ({batch.select}) as cells"
        )
        for name, fact, _ in tests:
            if found[f"{name}_{fact}"]:
                seen[name].add(fact)

    marks = {c.name: seen[c.name] - {"value"} for c in spec.columns if c.kind in _NUMERIC}
    all_marks = set().union(*marks.values())
    orders = {name: [order for order in _ORDERS if order in seen[name]] for name in seen}
    return replace(
        reading,
        number_styles={
            name: numbers.settle(own, all_marks, has_semicolons=has_semicolons)
            for name, own in marks.items()
        },
        date_orders={name: found[0] for name, found in orders.items() if len(found) == 1},
        blank_columns=frozenset(
            c.name for c in spec.columns if not c.required and "value" not in seen[c.name]
        ),
    )


def _evidence(column: Column, batch: Batch, reading: Reading) -> dict[str, str]:
    family = batch.families[column.name]
    facts = {} if column.required else {"value": f"not {reading.is_blank(column, family)}"}
    if family == "text" and column.kind in _NUMERIC:
        facts |= numbers.evidence(reading.text(column), reading.dialect)
    if family == "text" and column.kind == "time":
        facts.update(times.evidence(reading.text(column), reading.dialect).items())
    return facts
