import json
import os
import pty
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from mail import CUTLINE, cutline, n_events, write_mail

from cutline import __version__
from cutline.cli import main


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_help_and_version_load_no_heavy_library():
    script = (
        "import sys, cutline.cli; print({'duckdb', 'dbt', 'numpy', 'pydantic'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
    assert __version__ in invoke("--version").output


def test_run_is_quiet_in_a_pipe_and_takes_awkward_folder_names(tmp_path):
    directory, out = write_mail(tmp_path / "it's {{ mail }} [1]"), tmp_path / 'my "out"? 폴더'
    ran = cutline("run", directory, "--out", out, "--set", "comparison=>", "--set=thresholds=[.2]")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "Classifier: " in ran.stdout
    assert cutline("run", directory, "--out", out).returncode == 0
    assert n_events(out / "cutline.duckdb") == 40
    assert [path.name for path in directory.iterdir()] == ["predictions.csv"]


def test_run_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    command = [*CUTLINE, "run", write_mail(tmp_path / "mail"), "--out", tmp_path / "out"]
    shown = b""
    with subprocess.Popen(command, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as run:
        os.close(theirs)
        with pytest.raises(OSError, match="Input/output"):  # noqa: PT012
            while True:
                shown += os.read(ours, 4096)
    assert run.returncode == 0
    assert b"classifier__" in shown


@pytest.mark.parametrize(
    ("rows", "setting", "expected"),
    [
        ("score,label\n0.1,0\nNaN,1\n", "seed=0", "predictions.csv"),
        ("score,label\n0.1,0\n0.2,\n", "seed=0", "unlabelled"),
        ("score,label\n0.1,0\n", "sed=0", "Did you mean seed?"),
        ("score,label\n0.1,0\n", "seed", "NAME=YAML"),
    ],
)
def test_bad_input_exits_2_with_a_few_lines(tmp_path, rows, setting, expected):
    (write_mail(tmp_path / "mail") / "predictions.csv").write_text(rows)
    ran = invoke("run", tmp_path / "mail", "--out", tmp_path / "out", "--set", setting)
    assert ran.exit_code == 2
    assert expected in ran.stderr
    assert len(ran.stderr.splitlines()) <= 3
    assert not (tmp_path / "out" / "cutline.duckdb").exists()


def test_init_leaves_a_folder_with_files_alone(tmp_path):
    before = (write_mail(tmp_path) / "predictions.csv").read_text()
    assert invoke("init", tmp_path).exit_code == 2
    assert (tmp_path / "predictions.csv").read_text() == before


def test_sql_prints_a_table_csv_or_json(demo):
    query = "select -0.1::double as x, '=1+1' as t, 'inf'::double as top, sum(2) as n"

    def printed(style):
        return invoke("sql", demo.path.parent, query, "--format", style).stdout

    assert "│ =1+1" in printed("table")
    assert printed("csv") == "x,t,top,n\n-0.1,'=1+1,inf,2\n"
    assert json.loads(printed("json")) == [{"x": -0.1, "t": "=1+1", "top": "Infinity", "n": 2}]


def test_sql_has_the_udfs_and_can_write(demo, tmp_path):
    copy = shutil.copy(demo.path, tmp_path)
    create = "create table mine as select dtw_score([[1, 0]], [[0, 1]]) as score"
    assert invoke("sql", tmp_path, create).exit_code == 0
    assert invoke("sql", copy, "from mine", "--format", "csv").stdout == "score\n-0.5\n"


def test_sql_explains_a_bad_query_or_a_missing_warehouse(demo, tmp_path):
    bad_query, missing = invoke("sql", demo.path, "from nowhere"), invoke("sql", tmp_path, "from t")
    assert (bad_query.exit_code, missing.exit_code) == (2, 2)
    assert "nowhere" in bad_query.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_sql_writes_utf8_to_a_pipe_whatever_the_locale(demo, style):
    command = [*CUTLINE, "sql", demo.path, "select chr(54620) as word", "--format", style]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "한" in printed.decode()


@pytest.mark.parametrize(("level", "code"), [("no_decision", 3), ("unconfirmed", 3), ("broken", 0)])
def test_fail_on_exits_3_after_publishing(tmp_path, level, code):
    (write_mail(tmp_path / "mail") / "predictions.csv").write_text("score,label\n0.1,0\n0.2,0")
    ran = invoke("run", tmp_path / "mail", "--out", tmp_path / "out", "--fail-on", level)
    assert ran.exit_code == code
    assert ("classifier is no_decision" in ran.stderr) == bool(code)
    assert (tmp_path / "out/report.html").exists()
