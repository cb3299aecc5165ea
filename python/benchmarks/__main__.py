"""Run the benchmarks and print a Markdown table."""

import time
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import Result

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef run(" in path.read_text()
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--scale", default=1.0, show_default=True, help="Share of the full input size.")
def main(names: tuple[str, ...], scale: float) -> None:
    """Run the named benchmarks, or all of them."""
    click.echo("| Work | Cutline | Peak | Peer | Peer's time | Speed-up | Note |")
    click.echo("|---|--:|--:|---|--:|--:|---|")
    for name in names or NAMES:
        start = time.perf_counter()
        for result in import_module(f"benchmarks.{name}").run(scale):
            click.echo(_row(result))
        click.echo(f"{name} took {time.perf_counter() - start:.0f} s", err=True)


def _row(result: Result) -> str:
    ratio = result.peer_seconds / result.seconds if result.peer_seconds and result.seconds else None
    cells = [
        result.work,
        _figure(result.seconds, " s"),
        _figure(result.peak_gb, " GB"),
        result.peer,
        _figure(result.peer_seconds, " s"),
        _figure(ratio, "x"),
        result.note,
    ]
    return f"| {' | '.join(cells)} |"


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{float(f'{value:.3g}'):g}{unit}"


main()
