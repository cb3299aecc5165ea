"""`cutline check`, and the same under dbt."""

import json
import shutil
import subprocess
import sys

import pytest
from checking import Deployed, series, status
from parity import differences
from warehouse import Warehouse, write_inputs

from benchmarks.monitor_years import SETTINGS, Change, World
from cutline.errors import InputError
from cutline.project import PROJECT_DIR

WORLD = World(1)


def command(*arguments):
    arguments = [sys.executable, "-m", "cutline", *map(str, arguments)]
    return subprocess.run(arguments, capture_output=True, text=True)


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    return Deployed(tmp_path_factory.mktemp("deployed"), WORLD.study(), **SETTINGS)


@pytest.fixture(scope="module")
def doubled(tmp_path_factory):
    events = WORLD.later(3, Change(2, load=3))
    return write_inputs(tmp_path_factory.mktemp("doubled"), {"predictions": events})


def test_a_study_has_no_monitor(deployed):
    names = deployed.study.table("select name from cutline__relations")[0].to_pylist()
    assert [name for name in names if "monitor" in name or "expected" in name] == []


def test_an_alarm_exits_3_after_publishing(deployed, doubled, tmp_path):
    ran = command("check", deployed.policy, doubled, "--out", tmp_path / "out")
    assert (ran.returncode, ran.stderr) == (3, "Alarm: classifier.\n")
    assert "has not held since the week of 2026-01-19" in (tmp_path / "out/report.html").read_text()
    assert "What moved: the scores." in command("report", tmp_path / "out").stdout
    assert command("export", tmp_path / "out", "--to", tmp_path / "again").returncode == 2

    quiet = write_inputs(tmp_path / "quiet", {"predictions": WORLD.later(2).drop("label")})
    again = ("check", deployed.policy, quiet, "--out", tmp_path / "out")
    assert command(*again).returncode == 0
    assert command(*again, "--fail-on", "unconfirmed").returncode == 3


def test_a_check_leaves_a_study_alone(deployed, doubled):
    before = deployed.study.path.read_bytes()
    ran = command("check", deployed.policy, doubled, "--out", deployed.study.path.parent)
    assert (ran.returncode, "would replace the study" in ran.stderr) == (2, True)
    assert deployed.study.path.read_bytes() == before


def test_only_an_override_moves_a_limit_and_nothing_moves_the_policy(deployed, doubled, tmp_path):
    folder = shutil.copytree(doubled, tmp_path / "later")
    (folder / "cutline.yml").write_text("min_recall: 0.1\nscore_direction: lower")
    checked = deployed.check(folder)
    assert series(checked, "recall", "limit_value")[0] == 0.8
    assert any("cutline.yml: min_recall, score_direction." in line for line in checked.findings)
    assert series(deployed.check(folder, min_recall=0.6), "recall", "limit_value")[0] == 0.6
    with pytest.raises(InputError, match="score_direction is frozen"):
        deployed.check(folder, score_direction="lower")


def test_data_that_are_not_the_policys_are_refused(deployed):
    with pytest.raises(InputError, match="The policy is for classifier"):
        deployed.check({"trials": {"account_id": ["a"], "label": [1], "score": [1.0]}})
    with pytest.raises(InputError, match="several models"):
        deployed.check({"predictions": {"model": ["a", "b"], "score": [1.0, 2.0]}})


def test_one_bare_score_is_judged(deployed):
    assert status(deployed.check({"predictions": {"score": [1.0]}}))["status"] == "unconfirmed"


def test_dbt_builds_the_same_check(deployed, doubled, tmp_path):
    for part in ("macros", "models", "seeds", "tests/data"):
        shutil.copytree(PROJECT_DIR / part, tmp_path / part)
    for part in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(PROJECT_DIR / part, tmp_path)
    variables = json.dumps({"frozen_policy": str(deployed.policy), "input_dir": str(doubled)})

    def dbt(*selection):
        start = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "build"]
        arguments = [*start, "--vars", variables, "--select", *selection]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)

    ran = dbt("+classifier__monitor_status")
    assert ran.returncode == 0, ran.stdout[-3000:]
    built, checked = Warehouse(tmp_path / "cutline.duckdb"), deployed.check(doubled)
    assert built.outputs() == checked.outputs()
    for table in checked.outputs():
        expected, found = (warehouse.table(f"from {table}") for warehouse in (checked, built))
        assert differences(table, expected, found, 1e-9) == []
    assert "[Alarm]" in command("report", tmp_path).stdout
    assert "--select +classifier__monitor_status" in dbt("classifier").stdout
