"""Build beside the warehouse and swap the result in, so that no failure can damage it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from filelock import FileLock, Timeout

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine
from cutline.errors import InputError
from cutline.project import REPORT_FILE, WAREHOUSE_FILE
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
            with (
                _writable_by_duckdb(work_dir) as folder,
                _carried_over(out / WAREHOUSE_FILE, folder / WAREHOUSE_FILE),
            ):
                yield folder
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


def open_warehouse(
    path: Path, *, read_only: bool, schema: str | None = None
) -> duckdb.DuckDBPyConnection:
    """Open a warehouse at the schema that holds Cutline's tables, or say in one line why not."""
    with ExitStack() as on_failure:
        try:
            connection = duckdb.connect(str(path), read_only=read_only, config=DUCKDB_CONFIG)
            on_failure.callback(connection.close)
            schema = _schema_of(connection, path, schema)
            connection.execute("set schema = ?", [DuckDBEngine(connection).identifier(schema)])
            [(version,)] = connection.sql("select format_version from cutline__build").fetchall()
        except duckdb.Error as error:
            raise _unopened(path, error) from None
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} was made by a later Cutline (format {version}). Upgrade Cutline."
            )
        on_failure.pop_all()
    return connection


def _schema_of(connection: duckdb.DuckDBPyConnection, path: Path, wanted: str | None) -> str:
    listed = "select schema_name from duckdb_tables() where table_name = 'cutline__build'"
    schemas = sorted(name for (name,) in connection.sql(listed).fetchall())
    if not schemas:
        raise _not_ours(path)
    if wanted in schemas or (wanted is None and len(schemas) == 1):
        return wanted or schemas[0]
    raise InputError(
        f"{path} holds Cutline's tables in: {', '.join(schemas)}. Name one of these with --schema."
    )


def _unopened(path: Path, error: duckdb.Error) -> InputError:
    if isinstance(error, duckdb.ConnectionException) or "Could not set lock" in str(error):
        return InputError(f"{path} is open in another program. Close it and retry.")
    if "not a valid DuckDB database file" in str(error):
        return _not_ours(path)
    return InputError(
        f"{path} is damaged or cannot be read. Restore it from a copy, or move it and build "
        f"again. DuckDB says: {str(error).splitlines()[0]}"
    )


def _not_ours(path: Path) -> InputError:
    return InputError(f"{path} was not made by Cutline. Move it, or choose another folder.")


@contextmanager
def _writable_by_duckdb(work_dir: Path) -> Iterator[Path]:
    """DuckDB takes a `?` for the start of a URL's query, and then cannot find its own log."""
    if "?" not in str(work_dir):
        yield work_dir
        return
    with TemporaryDirectory(prefix="cutline-") as folder:
        yield Path(folder)
        for path in filter(Path.is_file, Path(folder).iterdir()):
            shutil.move(path, work_dir)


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
                open_warehouse(previous, read_only=True, schema="main").close()
                open_warehouse(previous, read_only=False, schema="main").close()
            held.enter_context(open_warehouse(previous, read_only=True, schema="main"))
            # Closing any descriptor of a file drops the process's lock, so this one stays open.
            source = held.enter_context(previous.open("rb"))
            with copy.open("wb") as target:
                shutil.copyfileobj(source, target, 1 << 22)
            shutil.copymode(previous, copy)
        elif log.exists():
            raise InputError(f"{log} has no database beside it. Move it, or choose another folder.")
        yield


def _replace(finished: Path, published: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    os.replace(finished, published)
