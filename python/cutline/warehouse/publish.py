"""Build beside the warehouse and swap the result in, so that no failure can damage it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine
from cutline.errors import InputError
from cutline.project import PROJECT_DIR, REPORT_FILE, WAREHOUSE_FILE
from cutline.version import FORMAT_VERSION

# The report's template holds this tag near its top.
REPORT_MARK = b'<meta name="generator" content="Cutline'


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """Yield a private folder that holds what survives of the last warehouse.

    When the block ends without an error, that folder's warehouse and report replace those in `out`.
    """
    out.mkdir(parents=True, exist_ok=True)
    work_dir = out / ".cutline-build"
    with _sole_run(out):
        refuse_foreign_report(out / REPORT_FILE)
        # A run that was killed leaves its folder behind.
        shutil.rmtree(work_dir, ignore_errors=True)
        work_dir.mkdir()
        try:
            with _carried_over(out / WAREHOUSE_FILE, work_dir / WAREHOUSE_FILE):
                yield work_dir
            for name in (WAREHOUSE_FILE, REPORT_FILE):
                if (work_dir / name).exists():
                    _replace(work_dir / name, out / name)
        finally:
            shutil.rmtree(work_dir, ignore_errors=True)


def refuse_out_inside(directory: Path, out: Path) -> None:
    if out.is_relative_to(directory):
        raise InputError(f"Cutline never writes into {directory}. Choose an --out outside it.")


def refuse_foreign_report(path: Path) -> None:
    if path.exists():
        with path.open("rb") as file:
            if REPORT_MARK not in file.read(4096):
                raise _not_ours(path)


def open_warehouse(path: Path, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    """Open a warehouse that Cutline made, or say in one line why not."""
    try:
        connection = duckdb.connect(str(path), read_only=read_only, config=DUCKDB_CONFIG)
    except duckdb.Error as error:
        if "lock" in str(error) or "already open" in str(error) or "configuration" in str(error):
            raise InputError(f"{path} is open in another program. Close it and retry.") from None
        raise _not_ours(path) from None
    try:
        [(version,)] = connection.execute("select format_version from cutline__build").fetchall()
    except duckdb.CatalogException:
        connection.close()
        raise _not_ours(path) from None
    if version > FORMAT_VERSION:
        connection.close()
        raise InputError(f"{path} was made by a later Cutline (format {version}). Upgrade Cutline.")
    return connection


def _not_ours(path: Path) -> InputError:
    return InputError(f"{path} was not made by Cutline. Move it, or choose another folder.")


@contextmanager
def _sole_run(out: Path) -> Iterator[None]:
    try:
        held = FileLock(out / ".cutline.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another cutline run is writing to {out}. Wait for it to end.") from None
    with held:
        yield


@contextmanager
def _carried_over(previous: Path, copy: Path) -> Iterator[None]:
    """Copy the last warehouse, and keep writers out of it: the swap would lose their work."""
    log = Path(f"{previous}.wal")
    with ExitStack() as held:
        if previous.exists():
            if log.exists():
                # A client that crashed left its last changes in the log; closing folds them in.
                open_warehouse(previous, read_only=True).close()
                open_warehouse(previous, read_only=False).close()
            held.enter_context(open_warehouse(previous, read_only=True))
            # Closing any descriptor of a file drops the process's lock, so this one stays open.
            source = held.enter_context(previous.open("rb"))
            with copy.open("wb") as target:
                shutil.copyfileobj(source, target, 1 << 22)
            shutil.copymode(previous, copy)
            with duckdb.connect(str(copy), config=DUCKDB_CONFIG) as connection:
                connection.execute("set fsync_mode = 'none'")
                _drop_what_is_rebuilt(DuckDBEngine(connection), previous)
        elif log.exists():
            raise InputError(f"{log} has no database beside it. Move it, or choose another folder.")
        yield


def _drop_what_is_rebuilt(engine: DuckDBEngine, shown_as: Path) -> None:
    relations = engine.rows(
        """
        select table_schema, table_name, table_type, is_cache
        from information_schema.tables
        left join cutline__relations on table_schema = schema_name and table_name = name
        """
    )
    models = {path.stem for path in (PROJECT_DIR / "models").rglob("*.sql")}
    for relation in relations:
        schema, name = relation["table_schema"], relation["table_name"]
        if relation["is_cache"] is False:
            kind = "view" if relation["table_type"] == "VIEW" else "table"
            engine.execute(f"drop {kind} {engine.identifier(schema)}.{engine.identifier(name)}")
        elif relation["is_cache"] is None and schema == "main" and name.lower() in models:
            raise InputError(
                f"{shown_as}: your table {name} has one of Cutline's names. Rename it."
            )


def _replace(finished: Path, published: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    os.replace(finished, published)
