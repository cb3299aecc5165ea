"""dbt itself as the interface: at the project's root, and from a project that installs it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from mail import n_events, plain_client, write_mail

from cutline.project import AREAS, PROJECT_DIR

PARTS = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests/data")


def dbt(folder, *arguments, **environment):
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", *arguments]
    env = {**os.environ, **environment}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def succeeds(folder, *arguments, **environment):
    ran = dbt(folder, *arguments, **environment)
    assert ran.returncode == 0, ran.stdout[-3000:]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A copy of the project in which a bare `dbt build` has run."""
    folder = tmp_path_factory.mktemp("root")
    for part in PARTS:
        copy = shutil.copytree if (PROJECT_DIR / part).is_dir() else shutil.copy
        copy(PROJECT_DIR / part, folder / part)
    succeeds(folder, "build")
    return folder


def test_a_bare_build_gives_the_demos_tables(root, demo):
    for table in demo.outputs():
        count = f"select count(*) from {table}"
        assert plain_client(root / "cutline.duckdb", count) == [(demo.value(count),)], table


def test_docs_describe_every_public_table_and_column(root):
    succeeds(root, "docs", "generate", "--no-compile")
    nodes = json.loads((root / "target/manifest.json").read_text())["nodes"]
    catalog = json.loads((root / "target/catalog.json").read_text())["nodes"]
    public = [key for key in catalog if nodes[key]["name"].split("__")[0] in AREAS]
    assert len(public) >= 28
    for key in public:
        described = {name for name, about in nodes[key]["columns"].items() if about["description"]}
        assert described == set(catalog[key]["columns"]), key
        assert nodes[key]["description"].startswith("One row"), key


def test_a_users_folder_replaces_the_demo(root, tmp_path):
    folder = shutil.copytree(root, tmp_path / "root")
    mail = write_mail(tmp_path / "it's mail")
    (mail / "cutline.yml").write_text("thresholds: [0.25]\nseed: 1")
    succeeds(folder, "build", "--vars", json.dumps({"input_dir": str(mail), "seed": 2}))
    warehouse = folder / "cutline.duckdb"
    assert n_events(warehouse) == 40
    assert plain_client(warehouse, "select threshold from classifier__confusion") == [(0.25,)]
    assert plain_client(warehouse, "select value from cutline__settings where name = 'seed'") == [
        ("2",)
    ]
    others = "from information_schema.tables where table_name similar to '.*(occupancy|verif).*'"
    assert plain_client(warehouse, others) == []

    succeeds(folder, "test", "--select", "classifier")

    (mail / "predictions.csv").write_text("score,label\n0.1,0\nNaN,1\n")
    refused = dbt(folder, "build", "--vars", json.dumps({"input_dir": str(mail), "seed": 2}))
    assert refused.returncode != 0
    assert "predictions.csv" in refused.stdout


def test_an_unknown_variable_stops_the_build(root, tmp_path):
    refused = dbt(shutil.copytree(root, tmp_path / "root"), "build", "--vars", "{far_capp: 0.1}")
    assert refused.returncode != 0
    assert "Did you mean far_cap?" in refused.stdout


def test_a_consumer_builds_one_area_from_its_own_model(root, tmp_path):
    folder = shutil.copytree(PROJECT_DIR / "tests/consumer", tmp_path / "consumer")
    succeeds(folder, "deps", CUTLINE_PACKAGE=str(root))
    succeeds(folder, "build", "--select", "+classifier", "mail_counts", CUTLINE_PACKAGE=str(root))
    for table in ("classifier__confusion", "mail_counts"):
        counts = f"select tp, fp, fn, tn from analytics.{table} where threshold = 0.9"
        assert plain_client(folder / "shop.duckdb", counts) == [(1, 9, 9, 81)]
    results = json.loads((folder / "target/run_results.json").read_text())["results"]
    own_tests = [result for result in results if result["unique_id"].startswith("test.consumer")]
    assert [result["status"] for result in own_tests] == ["pass", "pass"]
