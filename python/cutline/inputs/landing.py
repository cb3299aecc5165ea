"""Land one input as a typed and checked table.

Chunks stream from the source through the typer into the table, in one pass. When a chunk proves
something that earlier chunks needed, such as the order of day and month, the pass starts again.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeAlias
from uuid import uuid4

import duckdb
import pyarrow as pa

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine, Engine
from cutline.errors import InputError
from cutline.inputs.checks import Checks
from cutline.inputs.cluster import write_on_cluster
from cutline.inputs.contracts import INPUTS, Input
from cutline.inputs.discovery import holds_both_labelled_inputs, is_audio, unread_tables
from cutline.inputs.files import inside, open_file, read_batches, read_tables
from cutline.inputs.headers import SCORE_OF, Headers
from cutline.inputs.messages import listing, unreadable
from cutline.inputs.parts import Chunk, Part, ahead
from cutline.inputs.recordings import table_of_recordings
from cutline.inputs.typer import PLAIN_LABELS, Tally, Typer
from cutline.kernels.parallel import thread_count

if TYPE_CHECKING:
    from cutline.settings import Settings

# Each holds a few chunks in memory, and more would wait for the one that reads the file.
_MAX_THREADS = 8
_BYTES_A_STATEMENT = 1 << 24

Source: TypeAlias = Sequence[Path] | str | pa.Table | None
Chunks = Callable[[], Iterator[Chunk]]


@dataclass(frozen=True)
class Landed:
    """What was landed.

    Attributes:
        columns: Our columns that the source has, without optional ones that are blank throughout.
        warnings: Lines to print: the rows and files read, what was assumed and what was ignored.
    """

    n_rows: int
    columns: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def land(
    engine: Engine,
    name: str,
    source: Source,
    table: str,
    settings: "Settings",
    directory: Path,
    spec: Input | None = None,
) -> Landed:
    """Create or replace `table` with an input's typed rows, or raise `InputError`.

    Args:
        engine: Runs the SQL.
        name: A key of `INPUTS`.
        source: Files, a SQL relation, an Arrow table under our names, or None for no rows.
        table: The SQL name of the table, in a schema that exists.
        settings: The settings that bear on reading.
        directory: What clips' paths, and files' names in messages, are relative to.
        spec: A contract in place of the input's own.
    """
    typer = Typer(spec or INPUTS[name], settings, directory)
    if not isinstance(source, pa.Table) and not source:
        engine.replace_table(table, engine.select_of(typer.schema.empty_table()))
        return Landed(0, ())
    threads = min(settings.threads or thread_count(), _MAX_THREADS)
    # Messages call a relation by its name, and a query by its input's.
    called = source if isinstance(source, str) and not source.lstrip().startswith("(") else name
    part = Part(called, Headers(typer.spec, settings.columns), threads, notes={})
    with TemporaryDirectory(prefix="cutline-") as scratch:
        if isinstance(engine, DuckDBEngine):
            chunks = _open(engine, source, part, typer, Path(scratch))
            write = partial(_write, engine, chunks, threads, table)
        elif isinstance(source, str):
            write = partial(write_on_cluster, engine, source, part, table)
        else:
            with duckdb.connect(config=DUCKDB_CONFIG | {"temp_directory": scratch}) as local:
                landed = land(DuckDBEngine(local), name, source, "typed", settings, directory, spec)
                local.table("typed").write_parquet(path := str(Path(scratch, "typed.parquet")))
            file = engine.identifier(f"file:{path}")
            engine.replace_table(table, f"select * from parquet.{file}")
            return landed
        try:
            return _land(engine, table, write, typer, source, part)
        except InputError:
            engine.execute(f"drop table if exists {table}")
            raise


def _land(
    engine: Engine,
    table: str,
    write: Callable[[Typer], Tally],
    typer: Typer,
    source: Source,
    part: Part,
) -> Landed:
    spec, files = typer.spec, [] if isinstance(source, str | pa.Table) else source or []
    while True:
        tally = write(typer)
        # The one setting serves predictions and trials, and only one of them may need it.
        usual = {"1", "0", "-1"}
        is_unused = typer.positive not in usual and tally.labels and usual.issuperset(tally.labels)
        if is_unused and (not files or holds_both_labelled_inputs(typer.directory)):
            tally.proved.add(PLAIN_LABELS)
        if tally.proved <= typer.known:
            break
        typer = replace(typer, known=typer.known | tally.proved)

    sources = listing(list(tally.headers))
    for offence in tally.offences.values():
        raise offence.refusal()
    typer.refuse_labels(tally.labels)
    if not tally.n_rows:
        if isinstance(source, pa.Table):
            return Landed(0, ())
        names = sources if tally.headers else listing([f.name for f in files] or [spec.name])
        raise InputError(f"{names} has no rows of data. Expected at least one.")
    for column in spec.columns:
        if column.required and column.blank_if == "false" and column.name not in tally.filled:
            raise InputError(f"{sources}: every {column.name} is a mark for a missing value.")
    numbered = replace(typer, spec=replace(spec, keeps_origin=True))
    checks = Checks(spec, engine, table, tally, lambda: spec.keeps_origin or write(numbered))
    notes = [*part.notes, *checks.run()]
    if not isinstance(source, pa.Table):
        count = f"{len(tally.headers):,} files: " * (len(tally.headers) > 1)
        where = f" from {count}{sources}" if files or sources != spec.name else ""
        n_models = sum(key.startswith(SCORE_OF) for key in part.headers.required)
        n_read = tally.n_rows // (n_models or 1)
        scores = f", each with {n_models} scores" * (n_models > 1)
        notes.insert(0, f"Read {n_read:,} row{'s' * (n_read > 1)} of {spec.name}{where}{scores}.")
    if files and (unread := unread_tables(typer.directory, files)):
        notes.append(f"Not read, as not named for an input: {listing(unread)}.")
    columns = tuple(c.name for c in spec.columns if c.required or c.name in tally.filled)
    return Landed(tally.n_rows, columns, tuple(notes))


def _open(engine: DuckDBEngine, source: Source, part: Part, typer: Typer, scratch: Path) -> Chunks:
    directory, settings = typer.directory, typer.settings
    if isinstance(source, str):
        try:
            rows = engine.connection.sql(f"select * from {source}")
            positions = part.choose(rows.columns) + [0] * (rows.types[0].id in ("varchar", "enum"))
            # A connection cannot stream one query while it runs another.
            table = rows.select(", ".join(f"#{i + 1}" for i in positions)).to_arrow_table()
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            name = f"The table {part.name}, given for {typer.spec.name},"
            raise unreadable(name, error) from error
        if len(positions) > len(part.chosen):
            part.refuse_total_in(table.columns[-1], len(table))
        return partial(read_batches, table.to_batches(), part)
    if isinstance(source, pa.Table):
        part = replace(part, headers=Headers(typer.spec, {}))
        table = source.select(part.choose(source.column_names))
        return partial(read_batches, table.to_batches(), part)
    if source and typer.spec.name == "clips" and all(map(is_audio, source)):
        recordings = table_of_recordings(source, settings.clip_pattern, directory)
        return _open(engine, recordings, replace(part, name="clip_pattern"), typer, scratch)
    tables = []
    for path in source or ():
        name = (
            path.relative_to(directory).as_posix() if path.is_relative_to(directory) else path.name
        )
        tables += open_file(path, inside(part, name), scratch, settings.encoding)
    return partial(read_tables, tables)


def _write(engine: DuckDBEngine, chunks: Chunks, threads: int, table: str, typer: Typer) -> Tally:
    """Stream typed rows into the table. It is left short if the tally proves something new."""
    total, errors = Tally(), list[BaseException]()

    def counted() -> Iterator[tuple[Chunk, int]]:
        n_before = 0
        for chunk in chunks():
            yield chunk, n_before
            n_before += chunk.size

    def typed() -> Iterator[pa.RecordBatch]:
        try:
            for batches, tally in ahead(lambda item: typer.type(*item), counted(), threads):
                total.add(tally)
                if not total.proved <= typer.known:
                    return
                yield from () if total.offences else batches
        # Raised through DuckDB, an error would lose its type.
        except (Exception, KeyboardInterrupt) as error:
            errors.append(error)

    view = f"cutline_{uuid4().hex}"
    with closing(typed()) as rest:  # type: ignore[type-var]
        batches = chain(list(islice(rest, 1)), rest)
        # Should a later chunk fill a column that the first left blank, the pass starts again.
        total.taken_as_absent |= (absent := typer.absent(total.filled))
        stored = _create(engine, table, typer, absent)
        # One statement would hold all its rows several times over, and features are large.
        for group in _by_size(batches) if "features" in stored else [batches]:
            stream = pa.RecordBatchReader.from_batches(typer.schema, group)
            engine.connection.register(view, stream.__arrow_c_stream__())
            try:
                engine.execute(f"insert into {table} select {', '.join(stored)} from {view}")
            finally:
                engine.connection.unregister(view)
    if errors:
        raise errors[0]
    return total


def _create(engine: Engine, table: str, typer: Typer, absent: set[str]) -> list[str]:
    """Return the columns to store. A constant or a copy takes as long as any, so it is computed."""
    spec, types = typer.spec, dict(zip(typer.schema.names, typer.schema.types, strict=True))
    computed = {f"has_{name}": str(name not in absent) for name in spec.presence_flags}
    for column in spec.columns:
        if (name := column.name) in absent:
            computed[name] = engine.constant(pa.scalar(column.if_absent, types[name]))
        if not typer.settings.timezone:
            computed[f"{name}_utc"] = name
    # Ids that hardly repeat are slow to compress, and shrink by little.
    kept = {"event_id": "using compression uncompressed"}
    kept |= {name: f"as ({value})" for name, value in computed.items()}
    columns = (f"{name} {engine.type_name(types[name])} {kept.get(name, '')}" for name in types)
    engine.execute(f"create or replace table {table} ({', '.join(columns)})")
    return [name for name in types if name not in computed]


def _by_size(batches: Iterator[pa.RecordBatch]) -> Iterator[list[pa.RecordBatch]]:
    group, size = [], 0
    for batch in batches:
        group.append(batch)
        if (size := size + batch.nbytes) > _BYTES_A_STATEMENT:
            yield group
            group, size = [], 0
    yield group
