"""Run dbt in this process, quietly, and turn its results into one error or none."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from cutline.errors import BuildError, refusal_in
from cutline.project import PROJECT_DIR

Progress = Callable[[str, int | None, int | None], None]


def no_progress(step: str, done: int | None, total: int | None) -> None:
    """Show nothing."""


@contextmanager
def importing_dbt() -> Iterator[None]:
    """Import dbt, which takes seconds, while the block waits for its engine."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(import_module, "dbt.cli.main")
        yield


def run_dbt(
    command: Sequence[str],
    work_dir: Path,
    context: dict[str, Any],
    target: str = "duckdb",
    progress: Progress = no_progress,
) -> list[Any]:
    """Run a dbt command on the warehouse in `work_dir`, and return each node's result.

    dbt parses the whole project again when its variables or the warehouse's path change. So the
    settings travel in the environment and the path is relative, and one parse serves every run.
    """
    from dbt.cli.main import dbtRunner

    def show(event: Any) -> None:
        if event.info.name == "LogStartLine":
            progress(event.data.node_info.node_name, event.data.index, event.data.total)

    target_dir = work_dir / "target"
    arguments = [
        *command,
        *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)),
        *("--target", target, "--target-path", str(target_dir), "--log-path", str(target_dir)),
        *("--log-level", "none", "--log-level-file", "none", "--no-write-json"),
    ]
    callbacks: list[Any] = [] if progress is no_progress else [show]
    with chdir(work_dir), _environment(context), _cached_parse(target_dir, target):
        try:
            outcome = dbtRunner(callbacks=callbacks).invoke(arguments)
        finally:
            _release_warehouse()
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception is not None:
        raise refusal_in(str(outcome.exception)) or BuildError(str(outcome.exception))
    return list(getattr(outcome.result, "results", []))


def raise_for_failures(results: list[Any]) -> None:
    failed = [result for result in results if result.status in ("error", "fail")]
    for result in failed:
        if refusal := refusal_in(result.message or ""):
            raise refusal
    if failed:
        raise BuildError("\n".join(f"{result.node.name}: {result.message}" for result in failed))


@contextmanager
def _environment(context: dict[str, Any]) -> Iterator[None]:
    before = dict(os.environ)
    # Variables meant for the user's own dbt projects would change what is built here.
    for name in [name for name in before if name.startswith("DBT_")]:
        del os.environ[name]
    os.environ["CUTLINE_CONTEXT"] = json.dumps(context)
    try:
        yield
    finally:
        del os.environ["CUTLINE_CONTEXT"]
        os.environ.update(before)


@contextmanager
def _cached_parse(target_dir: Path, target: str) -> Iterator[None]:
    project = hashlib.sha256(bytes(PROJECT_DIR)).hexdigest()[:16]
    cached = user_cache_path("cutline") / f"{project}-{target}.msgpack"
    parse = target_dir / "partial_parse.msgpack"
    target_dir.mkdir(exist_ok=True)
    # Without a cache that can be read and written, a run is only slower.
    with suppress(OSError):
        shutil.copyfile(cached, parse)
    yield
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        os.replace(shutil.copyfile(parse, cached.with_suffix(f".{os.getpid()}")), cached)


def _release_warehouse() -> None:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    # dbt-duckdb keeps its connection for the life of the process, and with it the file's lock.
    with suppress(Exception):
        DuckDBConnectionManager.env().close()
    DuckDBConnectionManager.close_all_connections()
