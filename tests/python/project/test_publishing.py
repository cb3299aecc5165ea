import hashlib
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from mail import CUTLINE, cutline, n_events, plain_client, write_mail

from cutline import __version__
from cutline.errors import BuildError, InputError


@pytest.fixture(scope="module")
def first_build(build, tmp_path_factory):
    return build(write_mail(tmp_path_factory.mktemp("mail")), report=True, seed=7)


@pytest.fixture
def out(first_build, tmp_path):
    return shutil.copytree(first_build.path.parent, tmp_path / "out")


@pytest.fixture
def more_mail(tmp_path):
    return write_mail(tmp_path / "mail", 60)


def published(out):
    return [(out / name).read_bytes() for name in ("cutline.duckdb", "report.html")]


@contextmanager
def client_holding(path, sql="select 1", read_only=False):
    """Another process that runs the SQL, holds the file, and is then killed."""
    script = (
        f"import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only={read_only});"
        "held.execute(sys.argv[2]); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path, sql], **pipes) as client:
        assert client.stdout.readline()
        try:
            yield
        finally:
            client.kill()


@contextmanager
def running_build(directory, out, until):
    with subprocess.Popen([*CUTLINE, "run", directory, "--out", out]) as run:
        while not any((out / ".cutline-build").glob(until)):
            assert run.poll() is None
            time.sleep(0.005)
        try:
            yield
        finally:
            run.kill()
    assert run.returncode == -9


@pytest.mark.parametrize("moment", ["cutline.duckdb", "cutline.duckdb.wal"])
def test_a_kill_leaves_the_last_warehouse_and_the_next_run_succeeds(build, out, more_mail, moment):
    before = published(out)
    with running_build(more_mail, out, until=moment):
        pass
    assert published(out) == before
    assert n_events(build(more_mail, out=out).path) == 60


def test_a_full_disk_leaves_the_last_warehouse(build, out, tmp_path):
    before = published(out)
    large = write_mail(tmp_path / "large", 5000)
    # Room for the copy of the last warehouse, and not for the report.
    room = max(len(before[0]), len(before[1]) // 2)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    failed = cutline("run", large, "--out", out, preexec_fn=fill_disk)
    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
    assert published(out) == before
    assert n_events(build(large, out=out).path) == 5000


def test_a_failed_dbt_test_publishes_nothing(build, out, more_mail, monkeypatch):
    from cutline.warehouse import build as builder

    def land_then_corrupt(records, *arguments):
        landed = land_input(records, *arguments)
        corruption = "update main_staging.input_predictions set weight = -3 where score > 0.9"
        records.engine.execute(corruption)
        return landed

    header, *rows = (file := more_mail / "predictions.csv").read_text().splitlines()
    file.write_text("\n".join([f"{header},weight", *(f"{row},1" for row in rows)]))
    land_input, before = builder.land_input, published(out)
    monkeypatch.setattr(builder, "land_input", land_then_corrupt)
    with pytest.raises(BuildError):
        build(more_mail, out=out)
    assert published(out) == before


def test_a_second_run_on_the_folder_is_refused(build, out, more_mail):
    refused = pytest.raises(InputError, match=r"^Another cutline run is writing[^\n]*$")
    with running_build(more_mail, out, until="cutline.duckdb"), refused:
        build(more_mail, out=out)


def test_a_writing_client_is_refused_and_its_unsaved_work_survives(build, out, more_mail):
    path = out / "cutline.duckdb"
    refused = pytest.raises(InputError, match=r"^[^\n]*open in another program[^\n]*$")
    with client_holding(path, "create table mine as select 42 as answer"), refused:
        build(more_mail, out=out)
    assert (out / "cutline.duckdb.wal").exists()
    assert build(more_mail, out=out).value("select answer from mine") == 42


def test_no_client_can_write_what_the_swap_would_lose(out, more_mail):
    with (
        running_build(more_mail, out, until="cutline.duckdb.wal"),
        pytest.raises(Exception, match="lock"),
    ):
        plain_client(out / "cutline.duckdb", "create table late (x int)", read_only=False)


def test_users_objects_survive_a_rebuild_beside_a_reader(build, out, more_mail):
    plain_client(
        out / "cutline.duckdb",
        """
        create table classifier__mine (id int primary key); insert into classifier__mine values (1);
        create schema notes; create table notes.seen as select 'kept' as note;
        create view my_view as select max(n_events) as n from classifier__metrics;
        create macro twice(x) as 2 * x;
        """,
        read_only=False,
    )
    with client_holding(out / "cutline.duckdb", read_only=True):
        rebuilt = build(more_mail, out=out)
    assert rebuilt.rows("select *, twice(n) as m from classifier__mine, notes.seen, my_view") == [
        {"id": 1, "note": "kept", "n": 60, "m": 120}
    ]


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("table", "main.occupancy__cells"),
        ("view", "main_staging.STG_occupancy__polls"),
        ("table", "main_staging.input_polls"),
        ("table", "main_intermediate.int_verification__dtw_scores"),
    ],
)
def test_a_users_relation_with_one_of_our_names_is_not_replaced(
    build, out, more_mail, demo_inputs, kind, name
):
    plain_client(out / "cutline.duckdb", f"create {kind} {name} as select 7 as x", read_only=False)
    with pytest.raises(InputError, match=f"your {kind} {name.split('.')[1].lower()}"):
        build(demo_inputs, out=out)
    assert build(more_mail, out=out).value(f"from {name}") == 7


@pytest.mark.parametrize("body", ["x + 1", "table select x + 1"])
def test_a_users_macro_with_one_of_our_names_is_not_replaced(build, out, more_mail, body):
    mine = f"drop macro table confusion_at; create macro confusion_at(x) as {body}"
    plain_client(out / "cutline.duckdb", mine, read_only=False)
    before = published(out)
    with pytest.raises(InputError, match=r"Your macro main\.confusion_at"):
        build(more_mail, out=out)
    assert published(out) == before


def test_a_damaged_warehouse_is_called_damaged(build, out, more_mail):
    with (out / "cutline.duckdb").open("r+b") as file:
        size = file.seek(0, 2)
        file.seek(13_000)
        file.write(b"x" * (size - 13_000))
    with pytest.raises(InputError, match="is damaged"):
        build(more_mail, out=out)


def test_ctrl_c_prints_one_line_and_publishes_nothing(out, demo_inputs):
    before = published(out)
    with subprocess.Popen(
        [*CUTLINE, "run", demo_inputs, "--out", out], stderr=subprocess.PIPE, text=True
    ) as run:
        while not (out / ".cutline-build/cutline.duckdb.wal").exists():
            assert run.poll() is None
            time.sleep(0.005)
        time.sleep(0.3)
        run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == ("Interrupted.\n", 130)
    assert published(out) == before
    assert not (out / ".cutline-build").exists()


def test_an_area_whose_input_is_gone_leaves_no_table(build, demo, more_mail, tmp_path):
    out = shutil.copytree(demo.path.parent, tmp_path / "out")
    rebuilt = build(more_mail, out=out)
    names = rebuilt.table("select table_name from information_schema.tables")[0].to_pylist()
    assert "occupancy__cells" in demo.outputs()
    assert [
        n for n in names if any(s in n for s in ("occupancy__", "verification__", "polls"))
    ] == []
    assert rebuilt.value("select string_agg(input) from cutline__inputs") == "predictions"


@pytest.mark.parametrize("name", ["cutline.duckdb", "report.html", "cutline.duckdb.wal"])
def test_a_file_that_is_not_ours_is_never_overwritten(build, more_mail, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=name):
        build(more_mail, out=tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_another_duckdb_database_is_never_overwritten(build, more_mail, tmp_path):
    plain_client(tmp_path / "cutline.duckdb", "create table t (x int)", read_only=False)
    with pytest.raises(InputError, match="not made by Cutline"):
        build(more_mail, out=tmp_path)


def test_a_later_format_is_refused(build, out, more_mail):
    sql = "update cutline__build set format_version = 99"
    plain_client(out / "cutline.duckdb", sql, read_only=False)
    with pytest.raises(InputError, match="later Cutline"):
        build(more_mail, out=out)


def test_the_input_folder_is_never_written(build, more_mail):
    with pytest.raises(InputError, match="never writes into"):
        build(more_mail, out=more_mail / "out")
    assert [path.name for path in more_mail.iterdir()] == ["predictions.csv"]


def test_the_warehouse_records_what_made_it(first_build, tmp_path):
    digest = hashlib.sha256((write_mail(tmp_path) / "predictions.csv").read_bytes()).hexdigest()
    assert first_build.rows("select * from cutline__build, cutline__inputs") == [
        {
            "format_version": 2,
            "package_version": __version__,
            "input": "predictions",
            "source": "predictions.csv",
            "sha256": digest,
        }
    ]
    assert first_build.value("select value from cutline__settings where name = 'seed'") == "7"


def test_every_relation_opens_in_a_plain_client_after_a_rename(demo, tmp_path):
    moved = shutil.copy(demo.path, tmp_path / "another name.db")
    relations = plain_client(
        moved, "select table_schema, table_name from information_schema.tables"
    )
    plain_client(moved, ";".join(f"from {schema}.{name} limit 1" for schema, name in relations))
    assert len(relations) > len(demo.outputs())
