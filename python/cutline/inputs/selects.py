"""The select that turns batches of raw cells into an input's typed rows."""

from collections.abc import Sequence

from cutline.inputs.cells import Reading
from cutline.inputs.contracts import Column, Input
from cutline.inputs.sources import Batch, union_all


def typed_select(spec: Input, batches: Sequence[Batch], reading: Reading) -> str:
    """Select the landed columns. The query fails at a cell that it cannot read."""
    selects = []
    for batch in batches:
        columns = [
            f"{_typed(column, batch, batches, reading, reading.dialect.fail())} as {column.name}"
            for column in spec.columns
        ]
        columns += [
            f"{name in batch.families and name not in (reading.blank_columns or ())} as has_{name}"
            for name in spec.presence_flags
        ]
        columns += ["source_file", "source_row"] * spec.keeps_origin
        selects.append(f"select {', '.join(columns)} from {_parsed(spec, batch, reading)}")
    return union_all(selects)


def annotated_select(spec: Input, batches: Sequence[Batch], reading: Reading) -> str:
    """Select numbered rows for a message, with `text_<name>` and `bad_<name>` for each column."""
    selects = []
    for batch in batches:
        columns = ["source_file", "source_row"]
        for column in spec.columns:
            text, is_bad = f"cast(null as {reading.dialect.text})", "false"
            if family := batch.families.get(column.name):
                text = reading.text(column)
                if family == "instant":
                    # Cast as it is, an instant would be shown in the machine's zone.
                    utc = reading.dialect.local_time(f"raw_{column.name}", "UTC")
                    text = f"cast({utc} as {reading.dialect.text}) || 'Z'"
                is_bad = (
                    f"case when {reading.value(column, family)} is not null then false"
                    f" else not {_may_be_blank(column, batch, reading)} end"
                )
            columns += [
                f"{_typed(column, batch, batches, reading, 'null')} as {column.name}",
                f"{text} as text_{column.name}",
                f"{is_bad} as bad_{column.name}",
            ]
        selects.append(f"select {', '.join(columns)} from {_parsed(spec, batch, reading)}")
    return union_all(selects)


def empty_select(spec: Input, reading: Reading) -> str:
    """Select no rows, with the landed columns."""
    types = {column.name: reading.sql_type(column) for column in spec.columns}
    types |= {f"has_{name}": "boolean" for name in spec.presence_flags}
    if spec.keeps_origin:
        types |= {"source_file": reading.dialect.text, "source_row": "bigint"}
    columns = ", ".join(f"cast(null as {sql_type}) as {name}" for name, sql_type in types.items())
    return f"select {columns} limit 0"


def _parsed(spec: Input, batch: Batch, reading: Reading) -> str:
    steps = [
        f"{step} as parsed_{column.name}"
        for column in spec.columns
        if column.name in batch.families
        if (step := reading.parsed(column, batch.families[column.name]))
    ]
    return f"(select {', '.join(['*', *steps])} from ({batch.select}) as cells) as parsed"


def _may_be_blank(column: Column, batch: Batch, reading: Reading) -> str:
    """Test for a blank that passes for now. Partly blank optional columns are judged later."""
    if column.required and column.blank_if == "false":
        return "false"
    is_unsettled = reading.blank_columns is None and column.if_absent != column.if_blank
    is_blank = "false" if is_unsettled else reading.is_blank(column, batch.families[column.name])
    if column.negative_is_unknown:
        return f"case when parsed_{column.name} < 0 then true else {is_blank} end"
    return is_blank


def _typed(
    column: Column, batch: Batch, batches: Sequence[Batch], reading: Reading, otherwise: str
) -> str:
    def constant(value: str | bool | None) -> str:
        sql = reading.dialect.literal(value) if isinstance(value, str) else str(value).lower()
        return f"cast({'null' if value is None else sql} as {reading.sql_type(column)})"

    is_absent = not any(column.name in other.families for other in batches)
    if is_absent or column.name in (reading.blank_columns or ()):
        return constant(column.if_absent)
    if column.name not in batch.families:
        return constant(column.if_blank)
    return (
        f"coalesce({reading.value(column, batch.families[column.name])},"
        f" case when {_may_be_blank(column, batch, reading)} then {constant(column.if_blank)}"
        f" else {otherwise} end)"
    )
