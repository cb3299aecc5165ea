"""Cutline as a guest in a user's own dbt project."""

import json
import shutil

import duckdb
import pytest
from dbt_tools import copy_of_project, dbt, states, succeeds
from mail import cutline, plain_client

from cutline.project import PROJECT_DIR

RELATIONS = "select table_schema, table_name from information_schema.tables order by all"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The example, made awkward: its own names and variables are some of ours."""
    package = copy_of_project(tmp_path_factory.mktemp("package"))
    folder = shutil.copytree(PROJECT_DIR / "tests/consumer", tmp_path_factory.mktemp("c") / "shop")
    edit(folder / "packages.yml", "'../..'", repr(str(package)))
    edit(folder / "profiles.yml", "schema: analytics", "schema: dev-alice")
    edit(folder / "dbt_project.yml", "vars:", "vars:\n  trials: 500\n  holidays: [Easter]")
    edit(
        folder / "models/scored_mail.sql", "select", "{{ config(materialized='ephemeral') }} select"
    )
    (folder / "models/ranking_metrics.sql").write_text("select {{ var('trials') }} as mine")
    succeeds(folder, "deps")
    succeeds(folder, "build")
    return folder


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "shop", symlinks=True)


def test_an_area_and_the_macros_build_from_the_users_model(built):
    for table in ("classifier__confusion", "mail_counts"):
        counts = f'select tp, fp, fn, tn from "dev-alice".{table} where threshold = 0.9'
        assert (1, 9, 9, 81) in plain_client(built / "shop.duckdb", counts)
    assert plain_client(built / "shop.duckdb", 'from "dev-alice".ranking_metrics') == [(500,)]
    results = json.loads((built / "target/run_results.json").read_text())["results"]
    own_tests = [result for result in results if result["unique_id"].startswith("test.consumer")]
    assert [result["status"] for result in own_tests] == ["pass", "pass"]


def test_the_commands_find_the_users_schema(folder):
    assert "Classifier: " in cutline("report", folder / "shop.duckdb").stdout
    query = "select count(*) as n from classifier__verdict"
    assert cutline("sql", folder / "shop.duckdb", query, "--format=csv").stdout == "n\n1\n"


def test_the_users_database_keeps_its_own_settings(folder):
    ask = "select current_setting('autoinstall_known_extensions') || '|' || current_setting('%s')"
    ask %= "storage_compatibility_version"
    with duckdb.connect() as plain:
        [(expected,)] = plain.sql(ask).fetchall()
    assert expected in dbt(folder, "show", "--output", "json", "--inline", ask).stdout


def test_an_unrelated_model_touches_nothing_even_with_bad_settings(folder):
    before = plain_client(folder / "shop.duckdb", RELATIONS)
    misspelt = ("--vars", "{cutline: {review_capasity: 3}}")
    succeeds(folder, "run", "--select", "consumer.ranking_metrics", *misspelt)
    refused = dbt(folder, "run", "--select", "+classifier", *misspelt)
    assert refused.returncode != 0
    assert "Did you mean review_capacity?" in refused.stdout
    assert plain_client(folder / "shop.duckdb", RELATIONS) == before
    assert states(folder / "shop.duckdb", "dev-alice")["classifier"] == "complete"


def test_run_test_and_empty_work_after_a_build(folder):
    for command, state in [("run", "untested"), ("test", "complete"), ("build --empty", "partial")]:
        succeeds(folder, *command.split(), "--exclude", "test_type:unit")
        assert states(folder / "shop.duckdb", "dev-alice")["classifier"] == state
