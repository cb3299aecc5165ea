"""The command line. Each command imports what it needs, so that `--help` answers at once."""

import io
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutline.errors import BuildError, InputError
from cutline.garbage import collect_rarely
from cutline.project import AREAS, REPORT_FILE, STATUSES, WAREHOUSE_FILE
from cutline.version import __version__

if TYPE_CHECKING:
    from cutline.warehouse.build import Outcome
    from cutline.warehouse.scheduler import Progress

_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_schema_option = click.option(
    "--schema", metavar="NAME", help="Where Cutline's tables are, if a database has several sets."
)


class _Commands(click.Group):
    """Turns the errors that a user can meet into a few lines and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        interruptions = []

        def interrupt(*_: Any) -> None:
            interruptions.append(True)
            raise KeyboardInterrupt

        signal.signal(signal.SIGINT, interrupt)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (Exception, KeyboardInterrupt) as error:
            # Libraries turn Ctrl-C into errors of their own.
            if interruptions:
                click.echo("Interrupted.", err=True)
                ctx.exit(130)
            import duckdb

            if not isinstance(error, InputError | BuildError | OSError | duckdb.Error):
                raise
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="cutline")
def main() -> None:
    """Put a threshold on a rare-event score, and defend it."""
    collect_rarely()
    # A pipe's reader is a program, whatever the locale; a terminal shows what it can.
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _build_options(command: Callable[..., None]) -> Callable[..., None]:
    """What `run` and `check` both take."""
    options = [
        click.argument("directory", metavar="DIR", type=_EXISTING_FOLDER),
        click.option(
            "--out", required=True, type=_FOLDER, help="Folder for the warehouse and report."
        ),
        click.option(
            "--set", "assignments", multiple=True, metavar="NAME=YAML", help="Override a setting."
        ),
        click.option(
            "--fail-on",
            type=click.Choice(STATUSES),
            help="Exit with 3, after publishing, if an area's status is this or worse.",
        ),
        click.option(
            "--engine", type=click.Choice(["duckdb", "spark"]), default="duckdb", show_default=True
        ),
        click.option(
            "--master", metavar="URL", help="Spark: the cluster. By default, a local session."
        ),
        click.option(
            "--schema",
            metavar="NAME",
            help="Spark: the outputs' schema. By default cutline, or cutline_check for a check.",
        ),
        click.option(
            "--input",
            "inputs",
            multiple=True,
            metavar="NAME=WHERE",
            help="Spark: read an input from a catalog table or a Parquet path.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@main.command()
@_build_options
def run(fail_on: str | None, **options: Any) -> None:
    """Build the areas that DIR has inputs for.

    Exits with 0 when done, 1 when the build or a test fails, 2 on bad input or settings, and 3
    under --fail-on.
    """
    _exit_on(fail_on, _build(None, **options))


@main.command()
@click.argument("policy", type=_EXISTING)
@_build_options
def check(policy: Path, fail_on: str | None, **options: Any) -> None:
    """Judge the exported POLICY on DIR, which holds all the data since it was deployed.

    Exits as `run` does, and with 3 on an alarm.
    """
    outcome = _build(policy, **options)
    _exit_on(fail_on, outcome)
    if alarms := [area for area, status in outcome.statuses.items() if status == "broken"]:
        click.echo(f"Alarm: {', '.join(alarms)}.", err=True)
        sys.exit(3)


def _build(
    policy: Path | None,
    directory: Path,
    out: Path,
    assignments: tuple[str, ...],
    engine: str,
    **spark_options: Any,
) -> "Outcome":
    overrides = _overrides(assignments)
    if engine == "spark":
        outcome, place = _run_on_spark(directory, out, overrides, policy, **spark_options)
    elif any(spark_options.values()):
        raise InputError("--master, --schema and --input need --engine spark.")
    else:
        from cutline.warehouse.build import run_build

        with _progress() as progress:
            outcome = run_build(directory, out, overrides, policy=policy, progress=progress)
        place = f"Warehouse: {out / WAREHOUSE_FILE}"
    click.echo("\n".join([*outcome.findings, place, f"Report:    {out / REPORT_FILE}"]))
    return outcome


def _exit_on(fail_on: str | None, outcome: "Outcome") -> None:
    failing = STATUSES[STATUSES.index(fail_on) :] if fail_on else ()
    if failed := [f"{area} is {s}" for area, s in outcome.statuses.items() if s in failing]:
        click.echo(f"--fail-on {fail_on}: {', '.join(failed)}.", err=True)
        sys.exit(3)


@main.command()
@click.argument("directory", metavar="DIR", type=_FOLDER)
def init(directory: Path) -> None:
    """Write simulated inputs and a commented cutline.yml into a new folder."""
    from cutline.simulate.demo import write_demo

    if directory.exists() and any(directory.iterdir()):
        raise InputError(f"{directory} is not empty. Choose a new folder.")
    write_demo(directory)
    click.echo(f"Wrote simulated inputs. Next: cutline run {directory} --out out")


@main.command()
@click.argument("out", type=_EXISTING)
@click.argument("query")
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)
@_schema_option
def sql(out: Path, query: str, style: str, schema: str | None) -> None:
    """Run QUERY on the warehouse in OUT, with the Python UDFs loaded."""
    from cutline.warehouse.connection import warehouse_in
    from cutline.warehouse.query import run_query

    run_query(warehouse_in(out), query, style, schema)


@main.command()
@click.argument("out", type=_EXISTING)
@_schema_option
def report(out: Path, schema: str | None) -> None:
    """Write report.html beside a warehouse that `dbt build` made."""
    from cutline.warehouse.connection import warehouse_in
    from cutline.warehouse.reporting import report_on

    page = (warehouse := warehouse_in(out)).with_name(REPORT_FILE)
    click.echo("\n".join(report_on(warehouse, page, schema)))
    click.echo(f"Report: {page}")


@main.command()
@click.argument("out", type=_EXISTING)
@click.option("--to", "folder", metavar="POLICY", required=True, type=_FOLDER, help="The folder.")
@click.option(
    "--area", "areas", multiple=True, type=click.Choice(AREAS), help="Export only this area."
)
@click.option("--allow-broken", is_flag=True, help="Export a policy although it is broken.")
@_schema_option
def export(
    out: Path, folder: Path, areas: tuple[str, ...], allow_broken: bool, schema: str | None
) -> None:
    """Freeze what the warehouse in OUT recommends, for a service to apply."""
    from cutline.warehouse.connection import warehouse_in
    from cutline.warehouse.exporting import export_warehouse

    click.echo("\n".join(export_warehouse(warehouse_in(out), folder, areas, allow_broken, schema)))


def _run_on_spark(
    directory: Path,
    out: Path,
    overrides: dict[str, Any],
    policy: Path | None,
    master: str | None,
    schema: str | None,
    inputs: tuple[str, ...],
) -> tuple["Outcome", str]:
    from cutline.spark.options import DEFAULT_SCHEMA, parse_inputs
    from cutline.spark.requirements import require_spark

    schema = schema or (f"{DEFAULT_SCHEMA}_check" if policy else DEFAULT_SCHEMA)
    locations = parse_inputs(inputs)
    require_spark()
    from cutline.spark.run import build_on_spark

    with _progress() as progress:
        outcome = build_on_spark(
            directory,
            out,
            overrides,
            schema=schema,
            inputs=locations,
            policy=policy,
            master=master,
            progress=progress,
        )
    return outcome, f"Schema:    {schema}"


def _overrides(assignments: tuple[str, ...]) -> dict[str, Any]:
    from cutline.settings import parse_yaml

    overrides = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set {assignment}: expected NAME=YAML, such as seed=1.")
        # In YAML a bare > opens a block of text, but here it can only be a comparison.
        is_comparison = value.strip().startswith(">")
        overrides[name.strip()] = value if is_comparison else parse_yaml(value, f"--set {name}")
    return overrides


@contextmanager
def _progress() -> Iterator["Progress"]:
    from cutline.warehouse.scheduler import no_progress

    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description:.50}"),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done and done - 1, total=total
        )
