"""`cutline.run`: the same build as the command's, from tables in memory."""

import html
import shutil
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb
import pyarrow as pa

from cutline.engine import DuckDBEngine
from cutline.errors import InputError, did_you_mean
from cutline.inputs import INPUTS
from cutline.policy import Policy
from cutline.project import REPORT_FILE, WAREHOUSE_FILE
from cutline.report import Report
from cutline.settings import Settings
from cutline.warehouse.build import Outcome, build_areas, building, open_engine
from cutline.warehouse.exporting import export, freeze
from cutline.warehouse.publish import publishing, refuse_foreign_report, refuse_out_inside
from cutline.warehouse.study import Study, find_study

_Path = str | PathLike[str]


class Result:
    """A built and tested warehouse, which no later run changes.

    Attributes:
        findings: The lines that `cutline run` prints.
        statuses: For each area: holds, unconfirmed, no_decision or broken.
    """

    def __init__(
        self, engine: DuckDBEngine, outcome: Outcome, report: Report, held: ExitStack
    ) -> None:
        self.findings, self.statuses = outcome.findings, outcome.statuses
        self._engine, self._report = engine, report
        self._release = weakref.finalize(self, held.close)

    def sql(self, query: str) -> duckdb.DuckDBPyRelation:
        """A relation on the warehouse: call `.df()`, `.pl()` or `.fetchall()` on it."""
        return self._engine.connection.sql(query)

    def report(self, path: _Path) -> Path:
        """Write the report to this file."""
        page = Path(path)
        refuse_foreign_report(page)
        page.write_bytes(self._report.page())
        return page

    @cached_property
    def policy(self) -> Policy:
        """What `cutline.load` would give of this result's export. It outlives the result."""
        return Policy(freeze(self._engine))

    def export(
        self, to: _Path, *, areas: str | Sequence[str] = (), allow_broken: bool = False
    ) -> list[str]:
        """Do what `cutline export` does, and return the lines that it prints."""
        named = [areas] if isinstance(areas, str) else areas
        return export(self._engine, Path(to), named, allow_broken)

    def close(self) -> None:
        """Free the warehouse now, and not when the result is collected."""
        self._engine.connection.close()
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return "\n".join(self.findings)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and scripts apart from the notebook's.
        page = html.escape(self._report.page().decode())
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in self._report.findings())
        return (
            f"{lines}<details><summary>The report</summary><iframe sandbox='allow-scripts' "
            f"style='width:100%;height:40rem;border:0' srcdoc=\"{page}\"></iframe></details>"
        )


def run(directory: _Path | None = None, *, out: _Path | None = None, **names: Any) -> Result:
    """Build and test the areas that have inputs.

    Args:
        directory: A folder of inputs, with its cutline.yml. Clips' paths are relative to it, or
            else to the current folder.
        out: A folder to publish the warehouse and the report in. Without it nothing is written.
        names: Settings, and inputs as pandas, Polars, Arrow or DuckDB tables. An input given here
            stands in place of the folder's.

    Raises:
        InputError: An input or a setting is bad; the message says how.
    """
    folder = None if directory is None else Path(directory).resolve()
    tables = {name: _scannable(name, names[name]) for name in INPUTS if names.get(name) is not None}
    for name in names.keys() - INPUTS.keys() - Settings.model_fields.keys():
        known = [*INPUTS, *Settings.model_fields]
        raise InputError(f"Unknown input or setting {name}." + did_you_mean(name, known))
    overrides = {name: value for name, value in names.items() if name not in INPUTS}
    study = find_study(folder, overrides, {name: name for name in tables})
    if not study.sources:
        raise InputError(f"Give a folder, or one of the inputs: {', '.join(INPUTS)}.")
    with ExitStack() as held:
        scratch = Path(held.enter_context(TemporaryDirectory(prefix="cutline-")))
        if out is None:
            engine = open_engine(":memory:", study.settings)
            # By default DuckDB would spill into the current folder.
            engine.execute(f"set temp_directory = {engine.literal(str(scratch))}")
            outcome, report = _build(engine, study, tables)
        else:
            if folder:
                refuse_out_inside(folder, Path(out).resolve())
            with publishing(Path(out).resolve()) as work_dir:
                with building(work_dir / WAREHOUSE_FILE, study) as engine:
                    outcome, report = _build(engine, study, tables)
                (work_dir / REPORT_FILE).write_bytes(report.page())
                # With a copy of its own, the result holds no lock on the published file.
                copy = shutil.copy(work_dir / WAREHOUSE_FILE, scratch)
            engine = open_engine(copy, study.settings)
        return Result(engine, outcome, report, held.pop_all())


def _build(engine: DuckDBEngine, study: Study, tables: Mapping[str, Any]) -> tuple[Outcome, Report]:
    for name, table in tables.items():
        try:
            engine.connection.register(name, table)
        except duckdb.Error as error:
            raise InputError(f"{name} cannot be read as a table: {error}") from None
    outcome = build_areas(engine, "main", study)
    for name in tables:
        engine.connection.unregister(name)
    report = Report(engine)
    outcome.findings += report.findings()
    return outcome, report


def _scannable(name: str, table: Any) -> Any:
    """The table in a form that DuckDB can read more than once."""
    library = type(table).__module__.partition(".")[0]
    if library == "pandas" and hasattr(table, "columns"):
        # A named index, such as event_id, is data.
        levels = [level for level in table.index.names if level and level not in table.columns]
        return table.reset_index(levels) if levels else table
    if library == "polars" and hasattr(table, "collect"):
        table = table.collect()
    if isinstance(table, Mapping) or hasattr(table, "__arrow_c_stream__"):
        try:
            return pa.table(table)
        except (ValueError, TypeError) as error:
            raise InputError(f"{name} cannot be read as a table: {error}") from None
    raise InputError(
        f"{name} is a {type(table).__name__}; expected a pandas, Polars, Arrow or DuckDB table. "
        "To read files, give their folder as the first argument."
    )
