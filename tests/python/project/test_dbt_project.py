"""dbt itself as the interface, at the project's root."""

import json
import re
import shutil

import pytest
from dbt_tools import copy_of_project, dbt, states, succeeds
from mail import cutline, n_events, plain_client, write_mail
from parity import differences
from warehouse import Warehouse

from cutline.project import AREAS

CONFIDENCE = "select value from cutline__settings where name = 'confidence'"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A copy of the project in which a bare `dbt build` has run."""
    folder = copy_of_project(tmp_path_factory.mktemp("root"))
    succeeds(folder, "build")
    return folder


def test_a_bare_build_gives_the_tables_of_cutline_run(root, demo):
    built = Warehouse(root / "cutline.duckdb")
    assert built.outputs() == demo.outputs()
    for table in demo.outputs():
        expected, found = (warehouse.table(f"from {table}") for warehouse in (demo, built))
        assert differences(table, expected, found, 1e-9) == []
    assert states(root / "cutline.duckdb") == dict.fromkeys(AREAS, "complete")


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
    assert plain_client(warehouse, "from occupancy__cells") == []
    assert "Occupancy" not in cutline("report", folder).stdout

    succeeds(folder, "test", "--select", "classifier")

    (mail / "predictions.csv").write_text("score,label\n0.1,0\nNaN,1\n")
    variables = json.dumps({"input_dir": str(mail), "seed": 2})
    refused = dbt(folder, "build", "--select", "classifier", "--vars", variables)
    assert refused.returncode != 0
    assert "predictions.csv" in refused.stdout
    assert states(warehouse)["classifier"] == "partial"

    (mail / "predictions.csv").write_text("score,label\n0.1,0\n0.2,\n0.3,1")
    refused = dbt(
        folder, "build", "-s", "classifier", "--vars", json.dumps({"input_dir": str(mail)})
    )
    assert (refused.returncode, "unlabelled: ignore" in refused.stdout) == (1, True)
    assert "SKIP relation main.classifier__metrics" in refused.stdout


def test_an_unknown_variable_stops_the_build(root, tmp_path):
    refused = dbt(shutil.copytree(root, tmp_path / "root"), "build", "--vars", "{far_capp: 0.1}")
    assert refused.returncode != 0
    assert "Did you mean far_cap?" in refused.stdout


def test_a_half_built_area_has_no_verdict_and_no_report(root, tmp_path):
    folder = shutil.copytree(root, tmp_path / "root")
    warehouse, metrics = folder / "cutline.duckdb", ("--select", "classifier__metrics")

    succeeds(folder, "build", *metrics)
    assert states(warehouse)["classifier"] == "complete"

    succeeds(folder, "build", *metrics, "--vars", "{confidence: 0.8}")
    assert plain_client(warehouse, "from classifier__verdict") == []
    assert plain_client(warehouse, CONFIDENCE) == [("0.95",)]
    refused = cutline("report", folder)
    assert (refused.returncode, "classifier area is half built" in refused.stderr) == (2, True)

    succeeds(folder, "run", "--select", "classifier", "--vars", "{confidence: 0.8}")
    assert "dbt test --select classifier" in cutline("report", folder).stderr
    succeeds(folder, "test", "--select", "classifier")
    findings = cutline("report", folder).stdout.splitlines()
    levels = {
        (line.split(":")[0], level)
        for line in findings
        for level in re.findall(r"(\d+)% interval", line)
    }
    assert levels == {("Classifier", "80"), ("Verification", "95")}
