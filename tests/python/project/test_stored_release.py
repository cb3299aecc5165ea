"""What release 0.2.0 stored: a warehouse of simulated data, to which a user added a table and a
view, and the cutline.yml that `cutline init` wrote. The warehouse's input files are gone."""

import lzma
import re
import shutil
from pathlib import Path

import pytest
from dbt_tools import copy_of_project, states, succeeds
from mail import cutline, plain_client

from cutline.project import AREAS
from cutline.settings import load_settings

STORED = Path(__file__).with_name("stored") / "0.2.0"
USERS_OWN = "select note, n_events from my_notes, my_events"


@pytest.fixture
def out(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "cutline.duckdb").write_bytes(
        lzma.decompress((STORED / "cutline.duckdb.xz").read_bytes())
    )
    return out


@pytest.fixture
def inputs(demo_inputs, tmp_path):
    folder = shutil.copytree(demo_inputs, tmp_path / "inputs")
    shutil.copy(STORED / "cutline.yml", folder)
    return folder


def test_it_is_queried(out):
    query = f"select note, n_events, package_version from ({USERS_OWN}), cutline__build"
    assert cutline("sql", out, query, "--format=csv").stdout.splitlines()[1] == "kept,117,0.2.0"
    query = "with t as (select 1 as score, 1 as label) select tp from confusion_at('t', 0.5)"
    assert cutline("sql", out, query, "--format=csv").stdout == "tp\n1.0\n"


def test_it_is_reported_and_left_as_it_is(out):
    before = (out / "cutline.duckdb").read_bytes()
    ran = cutline("report", out)
    assert ran.returncode == 0, ran.stderr
    assert all(f"{name}: " in ran.stdout for name in ("Classifier", "Verification", "Occupancy"))
    assert "Cutline 0.2.0 built this warehouse" in ran.stdout
    assert "predictions.csv" in (out / "report.html").read_text("utf-8")
    assert (out / "cutline.duckdb").read_bytes() == before


def test_its_settings_open_with_every_default_written_out(tmp_path):
    text = (STORED / "cutline.yml").read_text("utf-8")
    lines = [
        line.removeprefix("# ") if re.match(r"# [a-z_]+: ", line) else line
        for line in text.splitlines()
    ]
    (tmp_path / "cutline.yml").write_text("\n".join(lines), "utf-8")
    settings = load_settings(tmp_path, {})
    assert (settings.review_capacity, settings.scales) == (60, ["raw", "tnorm", "top3_znorm"])


def assert_rebuilt(warehouse, demo):
    tables = "select table_schema, table_name from information_schema.tables"
    users = {("main", "my_notes"), ("main", "my_events")}
    assert set(plain_client(warehouse, tables)) == set(plain_client(demo.path, tables)) | users
    n_events = demo.value("select max(n_events) from classifier__metrics")
    assert plain_client(warehouse, USERS_OWN) == [("kept", n_events)]
    assert states(warehouse) == dict.fromkeys(AREAS, "complete")


def test_cutline_run_rebuilds_it(build, out, inputs, demo):
    assert_rebuilt(build(inputs, out=out).path, demo)


def test_dbt_rebuilds_it(out, inputs, demo):
    variables = f"{{input_dir: '{inputs}'}}"
    succeeds(copy_of_project(out), "build", "--vars", variables, "--exclude", "test_type:unit")
    assert_rebuilt(out / "cutline.duckdb", demo)
