"""Each command on small inputs, where start-up is most of the time, and on a larger one."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import cutline
from benchmarks.classifier_build import SIZES
from benchmarks.harness import Result, Usage, timed, timed_command
from cutline.project import PROJECT_DIR
from cutline.simulate.classifier import simulate
from cutline.simulate.demo import write_demo

CUTLINE = [sys.executable, "-m", "cutline"]
DBT_BUILD = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "build", "--quiet"]
_NOT_THE_PROJECT = shutil.ignore_patterns(".*", "target", "python", "out", "*.duckdb")


def run(scale: float) -> Iterator[Result]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        simulate(folder / "mail", n_events=3000, n_models=1, passed_label_share=1)
        write_demo(folder / "demo")
        shutil.copytree(PROJECT_DIR, folder, ignore=_NOT_THE_PROJECT, dirs_exist_ok=True)

        usage = _warm([*CUTLINE, "run", "mail", "--out", "small"], folder)
        least = _warm(DBT_BUILD, _empty_project(folder / "least"))
        peer = ("`dbt build` of one `select 1`", least.seconds)
        yield Result(
            "`cutline run`, 3,000 predictions", usage.seconds, *peer, peak_gb=usage.peak_gb
        )
        mail = pd.read_csv(folder / "mail/predictions.csv")
        seconds, _ = timed(lambda: cutline.run(predictions=mail), repeats=4)
        yield Result("`cutline.run` again, the same rows", seconds, *peer)
        query = "select * from classifier__metrics"
        commands = {
            "`cutline run`, the demo again": [*CUTLINE, "run", "demo", "--out", "out"],
            "`dbt build`, the demo again": DBT_BUILD,
            "`cutline report`, the demo": [*CUTLINE, "report", "out"],
            "`cutline sql`": [*CUTLINE, "sql", "out", query],
            "`cutline --help`": [*CUTLINE, "--help"],
        }
        for work, command in commands.items():
            usage = _warm(command, folder)
            yield Result(work, usage.seconds, peak_gb=usage.peak_gb)

        rows = int(1_000_000 * scale)
        simulate(folder / "large", n_events=rows // SIZES["n_models"], **SIZES)
        commands = {
            "`dbt build`": [*DBT_BUILD, "--select", "classifier", "--vars", "{input_dir: large}"],
            "`cutline report`": [*CUTLINE, "report", "."],
        }
        for work, command in commands.items():
            usage = _warm(command, folder)
            yield Result(f"{work}, {rows:,} predictions", usage.seconds, peak_gb=usage.peak_gb)


def _warm(command: list[str], folder: Path) -> Usage:
    """The faster of two runs that follow a first."""
    runs = [timed_command(command, folder) for _ in range(3)]
    return min(runs[1:], key=lambda usage: usage.seconds)


def _empty_project(folder: Path) -> Path:
    (folder / "models").mkdir(parents=True)
    (folder / "models/one.sql").write_text("select 1 as one")
    project = {"name": "least", "profile": "least", "flags": {"send_anonymous_usage_stats": False}}
    profile = {"least": {"target": "only", "outputs": {"only": {"type": "duckdb"}}}}
    (folder / "dbt_project.yml").write_text(json.dumps(project))
    (folder / "profiles.yml").write_text(json.dumps(profile))
    return folder
