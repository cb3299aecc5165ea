"""`cutline export`: what it writes, what it refuses, and what a failure leaves."""

import hashlib
import json
import os
import shutil

import duckdb
import numpy as np
import pytest
from click.testing import CliRunner
from filelock import FileLock
from policy_studies import QUICK, all_content, payments
from warehouse import write_inputs

import cutline
from cutline.cli import main
from cutline.policy import frozen, read_frozen
from cutline.settings import validated
from cutline.simulate.occupancy import simulate
from cutline.warehouse.plan import load_plan

NOT_MET = {"policies": [{"review": 0.99}], "min_recall": 0.9}


def export(out, folder, *options):
    return CliRunner().invoke(main, ["export", str(out), "--to", str(folder), *options])


def content_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = write_inputs(tmp_path_factory.mktemp("inputs"), {"predictions": payments(4000)})
    simulate(folder, dates=4, routes=1, stops=8)
    return folder


@pytest.fixture(scope="module")
def out(build, inputs):
    return build(inputs, **QUICK).path.parent


@pytest.fixture(scope="module")
def broken(build, inputs):
    """The classifier is broken, and occupancy is another fit."""
    return build(inputs, **QUICK, **NOT_MET, service_day_starts="08:00").path.parent


@pytest.fixture
def folder(out, tmp_path):
    ran = export(out, tmp_path / "policy")
    assert ran.exit_code == 0, ran.output
    return tmp_path / "policy"


def test_it_says_where_it_came_from_and_names_no_event(folder, inputs):
    found = read_frozen(folder)
    digest = hashlib.sha256((inputs / "predictions.parquet").read_bytes()).hexdigest()
    assert found.areas["classifier"]["inputs"] == {"predictions": {"sha256": digest}}
    assert validated(found.settings) == validated(QUICK)
    assert b"event-0" not in all_content(folder)
    assert str(inputs).encode() not in all_content(folder)


def test_tables_keep_the_warehouses_types(folder, out):
    with cutline.connect(out, read_only=True) as warehouse:
        for name in ("classifier__thresholds", "classifier__verdict", "occupancy__timetable"):
            expected = warehouse.sql(f"from {name} order by all").to_arrow_table()
            assert read_frozen(folder).tables[name].equals(expected)


def test_the_same_study_gives_the_same_bytes(folder, inputs, tmp_path):
    with cutline.run(inputs, **QUICK) as result:
        result.export(tmp_path / "again")
        policy = result.policy
    assert content_of(tmp_path / "again") == content_of(folder)
    assert policy.checksum == cutline.load(folder / "policy.json").checksum
    assert policy.decide(0.0) == "pass"


def test_a_broken_policy_is_exported_only_on_request(broken, tmp_path):
    ran = export(broken, tmp_path / "none", "--area", "classifier")
    assert (ran.exit_code, "--allow-broken" in ran.output) == (2, True)
    assert not (tmp_path / "none").exists()
    assert "classifier: left out. It is broken" in export(broken, tmp_path / "rest").output
    with pytest.raises(cutline.InputError, match=r"no classifier\. It is broken"):
        cutline.load(tmp_path / "rest").decide(0.5)
    assert export(broken, tmp_path / "all", "--allow-broken").exit_code == 0
    policy = cutline.load(tmp_path / "all")
    assert policy.statuses["classifier"] == "broken"
    assert policy.decide([0.98, 0.99]).tolist() == ["pass", "review"]


def test_with_nothing_to_recommend_there_is_no_policy(tmp_path):
    events = {"score": np.linspace(0, 1, 50), "label": [0] * 50}
    result = cutline.run(predictions=events, **QUICK)
    with pytest.raises(cutline.InputError, match="recommends nothing"):
        result.export(tmp_path / "policy", allow_broken=True)
    with pytest.raises(cutline.InputError, match="recommends nothing"):
        result.policy.decide(0.5)


def test_a_service_never_loses_an_area_unasked(folder, broken):
    before = content_of(folder)
    ran = export(broken, folder)
    assert (ran.exit_code, "has a policy for classifier" in ran.output) == (2, True)
    assert content_of(folder) == before
    assert export(broken, folder, "--area", "occupancy").exit_code == 0
    assert list(cutline.load(folder).statuses) == ["occupancy"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("set state = 'untested'", "passed its tests"),
        ("""set settings = replace(settings, '"seed": 0', '"seed": 1')""", "values of seed"),
    ],
)
def test_areas_that_dbt_left_untested_or_at_odds_are_refused(out, tmp_path, change, message):
    with duckdb.connect(shutil.copy(out / "cutline.duckdb", tmp_path)) as connection:
        connection.execute(f"update cutline__areas {change} where area = 'occupancy'")
    ran = export(tmp_path, tmp_path / "policy")
    assert (ran.exit_code, message in ran.output) == (2, True)
    assert export(tmp_path, tmp_path / "policy", "--area", "classifier").exit_code == 0


def test_a_forecast_that_is_clearly_beaten_is_not_served(out, tmp_path):
    def after(change):
        with duckdb.connect(shutil.copy(out / "cutline.duckdb", tmp_path)) as connection:
            connection.execute(change)
        return export(tmp_path, tmp_path / "policy", "--area", "occupancy").output

    def heeds_the_bus():
        policy, place = cutline.load(tmp_path / "policy"), ("R1", 5, "2026-06-03 08:02")
        return policy.forecast(*place, 4, 0) != policy.forecast(*place)

    assert "markov model clearly beats" in after("update occupancy__verdict set model = 'markov'")
    [node] = [n for n in load_plan(["occupancy"]) if n.name == "occupancy__verdict"]
    decide = f"create or replace table occupancy__verdict as {node.sql}"
    after(f"update occupancy__reading_comparisons set verdict = 'undecided'; {decide}")
    assert heeds_the_bus()
    after(f"update occupancy__reading_comparisons set verdict = baseline; {decide}")
    assert not heeds_the_bus()


@pytest.mark.parametrize("name", ["notes.txt", "policy.json"])
def test_a_folder_that_is_no_export_is_left_alone(out, tmp_path, name):
    (tmp_path / name).write_text('{"Statement": []}')
    assert export(out, tmp_path).exit_code == 2
    assert content_of(tmp_path) == {name: b'{"Statement": []}'}


def test_a_new_export_replaces_only_its_own_files(folder, broken):
    (folder / "enrolled.parquet").write_text("mine")
    (folder / "policy.json").write_bytes((folder / "policy.json").read_bytes()[:200])
    assert export(broken, folder, "--allow-broken").exit_code == 0
    listed = {*read_frozen(folder).files, "policy.json", "enrolled.parquet"}
    assert {name for name in content_of(folder) if name[0] != "."} == listed


@pytest.mark.parametrize("failing", ["occupancy__live_weights", "policy.json"])
def test_a_failed_export_leaves_the_last_whole(folder, broken, monkeypatch, failing):
    before, replace = cutline.load(folder).checksum, os.replace

    def until_the_disk_is_full(source, target):
        if target.name.startswith(failing):
            raise OSError("No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", until_the_disk_is_full)
    assert export(broken, folder, "--allow-broken").exit_code == 1
    assert cutline.load(folder).checksum == before


def test_two_exports_do_not_write_at_once(folder, out):
    with FileLock(folder / ".cutline-lock"):
        assert "Another export" in export(out, folder).output


def test_a_load_that_an_export_overtakes_gets_the_new_one(folder, broken, monkeypatch):
    read = frozen._checked_file

    def overtaken(*arguments):
        monkeypatch.undo()
        export(broken, folder, "--allow-broken")
        return read(*arguments)

    monkeypatch.setattr(frozen, "_checked_file", overtaken)
    assert cutline.load(folder).statuses["classifier"] == "broken"


@pytest.mark.parametrize(
    ("pattern", "change", "message"),
    [
        ("*.json", lambda b: b[: len(b) // 2], "damaged: it is not JSON"),
        ("*.json", lambda b: b"", "damaged"),
        ("*.json", lambda b: b.replace(b'"review_cut": 0.', b'"review_cut": 1.'), "has changed"),
        ("*.json", lambda b: b.replace(b'_version": 1,', b'_version": 2,'), "Upgrade Cutline"),
        ("*.json", None, "does not exist"),
        ("*timetable*", lambda b: b[:99] + bytes([b[99] ^ 1]) + b[100:], "parquet has changed"),
        ("*timetable*", None, "parquet is missing"),
    ],
)
def test_a_damaged_or_later_export_is_refused(folder, pattern, change, message):
    [path] = folder.glob(pattern)
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(cutline.InputError, match=message):
        cutline.load(folder)


def test_a_formatter_or_git_does_not_damage_it(folder):
    file, before = folder / "policy.json", cutline.load(folder).checksum
    text = json.dumps(json.loads(file.read_bytes()), indent=4, sort_keys=True)
    file.write_text(text.replace(".0,\n", ",\n"), "utf-8-sig", newline="\r\n")
    assert cutline.load(folder).checksum == before
