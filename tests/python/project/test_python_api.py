"""`cutline.run` and its `Result`."""

import gc
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from parity import differences
from sklearn.metrics import roc_auc_score

import cutline

AUC = "select max(estimate) from classifier__metrics where metric = 'roc_auc'"


def mail(seed=0, n=400):
    draw = np.random.default_rng(seed)
    label = draw.random(n) < 0.2
    return pd.DataFrame({"score": draw.normal(size=n) + 2 * label, "label": label})


def auc_of(result):
    return result.sql(AUC).fetchall()[0][0]


def expected_auc(frame):
    return pytest.approx(roc_auc_score(frame.label, frame.score))


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame.assign(notes=[1, "x"] * 200).rename_axis("event_id"),
        pl.from_pandas,
        lambda frame: pl.from_pandas(frame).lazy(),
        pa.table,
        lambda frame: pa.table(frame).to_reader(),
        lambda frame: duckdb.connect().from_df(frame),
        lambda frame: frame.to_dict("list"),
    ],
)
def test_each_kind_of_table_is_read(convert):
    with cutline.run(predictions=convert(mail())) as result:
        assert auc_of(result) == expected_auc(mail())


def test_a_folder_gives_the_commands_tables_and_findings(demo, demo_inputs):
    result = cutline.run(demo_inputs)
    assert result.findings == demo.findings
    assert result.statuses == {
        area: demo.value(f"select status from {area}__verdict")
        for area in ("classifier", "verification", "occupancy")
    }
    for table in demo.outputs():
        found = result.sql(f"from {table}").to_arrow_table()
        assert differences(table, demo.table(f"from {table}"), found, 1e-9) == []


def test_the_other_areas_take_tables(demo, demo_inputs, monkeypatch):
    monkeypatch.chdir(demo_inputs)
    tables = {name: pd.read_csv(f"{name}.csv") for name in ("clips", "polls", "stops")}
    result = cutline.run(**tables)
    for table in ("verification__pair_scores", "occupancy__pair_outcomes"):
        count = f"select count(*) from {table}"
        assert result.sql(count).fetchall()[0][0] == demo.value(count) > 0


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({}, "predictions"),
        ({"prediction": mail()}, "Did you mean predictions?"),
        ({"predictions": "mail.csv"}, "give their folder"),
        ({"predictions": mail(), "review_capacity": -1}, "review_capacity"),
        ({"predictions": mail().drop(columns="label")}, "label"),
        ({"predictions": mail().assign(score=np.nan)}, "score"),
        ({"predictions": {"score": [1, 2], "label": [0]}}, "cannot be read as a table"),
        ({"pair_scores": {"clip_id": ["a"], "reference_id": ["b"], "score": [1]}}, "clips"),
    ],
)
def test_bad_input_raises_input_error(names, message):
    with pytest.raises(cutline.InputError, match=message):
        cutline.run(**names)


def test_the_process_is_left_as_it_was_and_nothing_is_written(tmp_path, monkeypatch):
    def state():
        handler = signal.getsignal(signal.SIGINT)
        # Python lists each of DuckDB's own threads as a daemon, once it has called a UDF.
        threads = {thread for thread in threading.enumerate() if not thread.daemon}
        return dict(os.environ), os.getcwd(), gc.get_threshold(), handler, threads

    monkeypatch.chdir(tmp_path)
    before = state()
    cutline.run(predictions=mail(), threads=1).close()
    assert state() == before
    assert list(tmp_path.iterdir()) == []


def test_a_run_imports_no_dbt():
    script = (
        "import cutline, sys; cutline.run(predictions={'score': [1, 2], 'label': [0, 1]});"
        "print('dbt' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_two_threads_keep_their_own_data_and_settings():
    def run(seed):
        result = cutline.run(predictions=mail(seed), thresholds=[seed + 0.25])
        thresholds = result.sql("select threshold from classifier__confusion").fetchall()
        return auc_of(result), (seed + 0.25,) in thresholds

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, range(4))) == [(expected_auc(mail(n)), True) for n in range(4)]


def test_a_result_outlives_the_next_run_and_does_not_lock_its_folder(tmp_path):
    first = cutline.run(predictions=mail(1), out=tmp_path)
    second = cutline.run(predictions=mail(2), out=tmp_path)
    with cutline.connect(tmp_path) as one, cutline.connect(tmp_path) as other:
        one.close()
        assert auc_of(other) == auc_of(second) == expected_auc(mail(2))
        assert other.sql("select dtw_score([[1, 0]], [[0, 1]])").fetchall() == [(-0.5,)]
    assert auc_of(first) == expected_auc(mail(1))
    assert (
        second.report(tmp_path / "again.html").read_bytes()
        == (tmp_path / "report.html").read_bytes()
    )


def test_a_report_never_replaces_another_file(tmp_path):
    (page := tmp_path / "notes.html").write_text("mine")
    with pytest.raises(cutline.InputError, match="not made by Cutline"):
        cutline.run(predictions=mail()).report(page)
    assert page.read_text() == "mine"


def test_the_notebook_display_opens_with_the_decision_and_keeps_text_as_text():
    models = pd.concat([mail().assign(model="<img src=x>"), mail().assign(model="<b>")])
    shown = cutline.run(predictions=models)._repr_html_()
    assert shown.startswith("<p>Classifier: ")
    assert "<img" not in shown
    assert "<b>" not in shown
