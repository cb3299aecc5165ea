"""Type a relation where Spark keeps it: the executors run the same typer on its batches."""

import pickle
import re
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import uuid4

import pyarrow as pa

from cutline.inputs.messages import unreadable
from cutline.inputs.parts import TAIL_ROWS, Part
from cutline.inputs.typer import Tally, Typer


def write_on_cluster(engine: Any, relation: str, part: Part, table: str, typer: Typer) -> Tally:
    """Tally the relation, and then store its typed rows unless the tally proves something new."""
    from pyspark import TaskContext
    from pyspark.errors import PySparkException
    from pyspark.sql.pandas.types import from_arrow_schema

    try:
        described = engine.session.sql(f"describe select * from {relation}").collect()
    except PySparkException as error:
        raise unreadable(f"The table {part.name}, given for {typer.spec.name},", error) from error
    positions = part.choose([name for name, *_ in described])
    # PySpark has no type for pandas's nanoseconds, which are timestamp_ntz(9).
    cells = [
        f"cast({engine.identifier(name)} as {kind[:-3]})"
        if re.fullmatch(r"timestamp\w*\(\d\)", kind)
        else engine.identifier(name)
        for name, kind, *_ in (described[i] for i in positions)
    ]
    frame = engine.session.sql(f"select {', '.join(cells)} from {relation}")
    if described[0][1] == "string":
        starts = engine.session.sql(f"select {engine.identifier(described[0][0])} from {relation}")
        part.refuse_totals([(None, start or "") for (start,) in starts.tail(TAIL_ROWS)])

    def typed(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[list[pa.RecordBatch], Tally]]:
        task = TaskContext.get()
        n_before = task.partitionId() << 33 if task else 0
        for batch in batches:
            yield typer.type(part.chunk(batch.columns, None), n_before)
            n_before += batch.num_rows

    def tallies(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        total = Tally()
        for _, tally in typed(batches):
            total.add(tally)
        yield pa.record_batch({"tally": [pickle.dumps(total)]})

    def rows(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return (batch for results, _ in typed(batches) for batch in results)

    total = Tally()
    for (tally,) in frame.mapInArrow(tallies, "tally binary").collect():
        total.add(pickle.loads(tally))
    if total.proved <= typer.known and not total.offences:
        view = f"cutline_{uuid4().hex}"
        schema = from_arrow_schema(typer.schema, prefer_timestamp_ntz=True)
        frame.mapInArrow(rows, schema).createTempView(view)
        try:
            engine.replace_table(table, f"select * from {view}")
        finally:
            engine.session.catalog.dropTempView(view)
    return total
