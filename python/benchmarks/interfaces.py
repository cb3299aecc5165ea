"""Small inputs through each interface, where start-up is most of the time."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Result, Usage, timed_command
from cutline.classifier.simulate import simulate
from cutline.demo import write_demo
from cutline.project import PROJECT_DIR

CUTLINE = [sys.executable, "-m", "cutline"]
DBT_BUILD = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "build", "--quiet"]
_NOT_THE_PROJECT = shutil.ignore_patterns(".*", "target", "python", "out", "*.duckdb")


def run(scale: float) -> Iterator[Result]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        simulate(folder / "mail", n_events=3000, n_models=1, passed_label_share=1)
        write_demo(folder / "demo")
        shutil.copytree(PROJECT_DIR, folder, ignore=_NOT_THE_PROJECT, dirs_exist_ok=True)

        start_up = _warm(DBT_BUILD, _one_model_project(folder / "least")).seconds
        usage = _warm([*CUTLINE, "run", "mail", "--out", "small"], folder)
        note = f"`dbt build` of one `select 1` takes {start_up:.2g} s"
        yield Result(
            "`cutline run`, 3,000 predictions", usage.seconds, peak_gb=usage.peak_gb, note=note
        )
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


def _warm(command: list[str], folder: Path) -> Usage:
    timed_command(command, folder)
    return timed_command(command, folder)


def _one_model_project(folder: Path) -> Path:
    (folder / "models").mkdir(parents=True)
    (folder / "models/one.sql").write_text("select 1 as one")
    project = {"name": "least", "profile": "least", "flags": {"send_anonymous_usage_stats": False}}
    profile = {"least": {"target": "only", "outputs": {"only": {"type": "duckdb"}}}}
    (folder / "dbt_project.yml").write_text(json.dumps(project))
    (folder / "profiles.yml").write_text(json.dumps(profile))
    return folder
